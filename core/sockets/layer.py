"""The channel layer for a club that runs in one process.

Channels' own in-memory layer is not thread-safe, scans every channel on each call and drops
messages silently. This one hands a message straight to the loop that waits for it.
"""

import asyncio
import threading
import uuid
from typing import Any, NamedTuple

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class _Inbox(NamedTuple):
    loop: asyncio.AbstractEventLoop
    queue: asyncio.Queue[Message]


class LocalChannelLayer(BaseChannelLayer):
    """Messages are shared, not copied, so neither sender nor receiver may change one."""

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._inboxes: dict[str, _Inbox] = {}
        self._groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "local") -> str:
        name = f"{prefix}.{uuid.uuid4().hex}"
        self._inboxes[name] = _Inbox(asyncio.get_running_loop(), asyncio.Queue())
        return name

    async def send(self, channel: str, message: Message) -> None:
        self._deliver(channel, message)

    async def receive(self, channel: str) -> Message:
        try:
            return await self._inboxes[channel].queue.get()
        except asyncio.CancelledError:
            # Channels has no call to delete a channel, so a cancelled receive is the only sign.
            self._inboxes.pop(channel, None)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        with self._lock:
            self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        with self._lock:
            channels = self._groups.get(group, set())
            channels.discard(channel)
            if not channels:
                self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        self.group_send_nowait(group, message)

    def group_send_nowait(self, group: str, message: Message) -> None:
        """Like `group_send`, for a thread with no event loop."""
        with self._lock:
            channels = tuple(self._groups.get(group, ()))
        for channel in channels:
            self._deliver(channel, message)

    async def flush(self) -> None:
        with self._lock:
            self._inboxes.clear()
            self._groups.clear()

    def _deliver(self, channel: str, message: Message) -> None:
        inbox = self._inboxes.get(channel)
        if inbox and not inbox.loop.is_closed():
            inbox.loop.call_soon_threadsafe(inbox.queue.put_nowait, message)
