"""Fan-out inside a web process: one layer subscription per topic, however many sockets want it."""

import asyncio
import contextvars
import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, Protocol, Self

from django.conf import settings

from realtime.layer import Message
from realtime.push import channel_layer

logger = logging.getLogger(__name__)


class Listener(Protocol):
    async def pushed(self, message: Message) -> None: ...

    @classmethod
    async def beat(cls, listeners: Sequence[Self]) -> None:
        """Called every few seconds with all the listeners of this class."""


class Hub:
    def __init__(self) -> None:
        self._topics: dict[str, set[Listener]] = {}
        self._changing = asyncio.Lock()
        self._channel = ""
        self._tasks: list[asyncio.Task[None]] = []

    async def join(self, topic: str, listener: Listener) -> None:
        async with self._changing:
            if not self._tasks:
                self._channel = await channel_layer().new_channel()
                # A context of their own: they outlive the socket that happened to come first.
                self._tasks = [
                    asyncio.create_task(job, context=contextvars.Context())
                    for job in (self._relay(), self._keep_beating())
                ]
            if topic not in self._topics:
                await channel_layer().group_add(topic, self._channel)
            self._topics.setdefault(topic, set()).add(listener)

    async def leave(self, topic: str, listener: Listener) -> None:
        async with self._changing:
            listeners = self._topics.get(topic, set())
            listeners.discard(listener)
            if not listeners and self._topics.pop(topic, None) is not None:
                await channel_layer().group_discard(topic, self._channel)

    def listeners(self, topic: str) -> Collection[Any]:
        return self._topics.get(topic, ())

    async def _relay(self) -> None:
        while True:
            message = await channel_layer().receive(self._channel)
            for listener in tuple(self._topics.get(message["topic"], ())):
                try:
                    await listener.pushed(message)
                except Exception:
                    logger.exception("A socket on %s failed to take a push", message["topic"])

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(settings.HEARTBEAT_SECONDS)
            by_class: dict[type[Listener], list[Any]] = defaultdict(list)
            for listener in set().union(*self._topics.values()):
                by_class[type(listener)].append(listener)
            for kind, listeners in by_class.items():
                try:
                    await kind.beat(listeners)
                except Exception:
                    logger.exception("The heartbeat of %s failed", kind.__name__)


_hubs: dict[asyncio.AbstractEventLoop, Hub] = {}


def hub() -> Hub:
    """The hub of the running loop. A server has exactly one."""
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
