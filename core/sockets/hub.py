"""Fan-out inside a web process, which receives each push once and hands it to its sockets."""

import asyncio
import contextvars
import logging
from collections.abc import Collection, Coroutine
from typing import Protocol

from django.conf import settings

from core.sockets import heartbeat
from core.sockets.layer import Message
from core.sockets.push import GROUP, LAYER_TIMEOUT, channel_layer

logger = logging.getLogger(__name__)


class Listener(heartbeat.HeartbeatListener, Protocol):
    """A consumer, or any other object that receives pushes and heartbeats."""

    async def on_push(self, message: Message) -> None: ...


class Hub:
    """Keeps the listeners of each topic, relays pushes to them, and runs their heartbeats."""

    def __init__(self) -> None:
        self._topics: dict[str, set[Listener]] = {}
        self._is_subscribed = False
        self._subscribing = asyncio.Lock()
        self._channel = ""
        self._tasks: list[asyncio.Task[None]] = []
        self._start(self._run_heartbeats())

    async def join(self, topic: str, listener: Listener) -> None:
        self._topics.setdefault(topic, set()).add(listener)
        await self._subscribe()

    async def leave(self, topic: str, listener: Listener) -> None:
        listeners = self._topics.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._topics.pop(topic, None)

    def listeners(self, topic: str) -> Collection[Listener]:
        return self._topics.get(topic, ())

    def _start(self, job: Coroutine[None, None, None]) -> None:
        # The task gets an empty context, since it outlives the socket that started it.
        self._tasks.append(asyncio.create_task(job, context=contextvars.Context()))

    async def _subscribe(self) -> None:
        """Join the channel layer's group.

        While the layer is down, sockets rely on heartbeats, and each cycle of those tries again.
        """
        if self._is_subscribed:
            return
        try:
            async with asyncio.timeout(LAYER_TIMEOUT), self._subscribing:
                if not self._channel:
                    self._channel = await channel_layer().new_channel()
                    self._start(self._relay())
                if not self._is_subscribed:
                    await channel_layer().group_add(GROUP, self._channel)
                    self._is_subscribed = True
        except Exception as error:
            logger.warning("The channel layer is not answering: %r", error)

    async def _relay(self) -> None:
        while True:
            for message in (await channel_layer().receive(self._channel))["pushes"]:
                topic = message["topic"]
                for listener in tuple(self._topics.get(topic, ())):
                    try:
                        await listener.on_push(message)
                    except Exception:
                        logger.exception("A socket on %s failed to take a push", topic)

    async def _run_heartbeats(self) -> None:
        # A listener's place in the cycle can change, so it may wait for one and a half intervals.
        while True:
            half = settings.HEARTBEAT_SECONDS / 2
            await asyncio.sleep(half)
            await self._subscribe()
            await heartbeat.run_cycle(set().union(*self._topics.values()), half)


_hubs: dict[asyncio.AbstractEventLoop, Hub] = {}


def hub() -> Hub:
    """The hub of the running loop. A server has exactly one."""
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
