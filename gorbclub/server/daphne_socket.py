"""Limits what a socket on Daphne may queue in each direction. Daphne has no such limits."""

import asyncio
import os
import random
from functools import lru_cache
from typing import Any, cast

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from core.quotas import TokenBucket
from core.sockets import close_codes
from gorbclub.server import connections
from gorbclub.server.event_loop import loop


class BoundedSocket(WebSocketProtocol):
    _has_sent_handshake = False
    _ping_timer: asyncio.TimerHandle | None = None
    _awaited_pong: bytes | None = None

    @classmethod
    def serve_for(cls, factory: Any) -> None:
        """Install this protocol, and copy the factory's settings once and not for each socket."""
        for name in cls.CONFIG_ATTRS:
            if not hasattr(cls, name):
                value = getattr(factory, name)
                setattr(cls, name, staticmethod(value) if callable(value) else value)
        cls.CONFIG_ATTRS, factory.protocol = [], cls

    def connectionMade(self) -> None:
        super().connectionMade()
        self._frame_rate = TokenBucket(settings.QUOTAS.socket_messages_per_second)
        self._tcp = cast(Any, self.transport)
        self._tcp.bufferSize = settings.QUOTAS.socket_backlog_kb * 1024
        self._tcp.unregisterProducer()  # the HTTP channel, which has handed the connection over
        self._tcp.registerProducer(self, streaming=True)
        connections.limit_system_buffer(self._tcp.getHandle())

    def dataReceived(self, data: bytes) -> None:
        if self.state == self.STATE_CONNECTING and self._has_sent_handshake:
            # A client must wait for the handshake's response. Earlier data would only pile up.
            self.dropConnection(abort=True)
            return
        self._has_sent_handshake = True
        super().dataReceived(data)

    def processData(self) -> bool:
        if self.failedByMe:
            # Dropping it now could lose the close code, so the closing timeout drops it.
            self._tcp.pauseProducing()
            return False
        return bool(super().processData())

    def onFrameBegin(self) -> None:
        """Limit the rate of frames here, since ASGI shows no pings, pongs or fragments."""
        waiting = self.application_queue
        if not self._frame_rate.take() or waiting.qsize() >= self._frame_rate.capacity:
            while not waiting.empty():
                waiting.get_nowait()
            self.failedByMe = True
            self.sendClose(close_codes.TOO_FAST)
        super().onFrameBegin()

    def onOpen(self) -> None:
        super().onOpen()  # type: ignore[no-untyped-call]
        self._ping_later()

    def onPong(self, payload: bytes) -> None:
        if payload == self._awaited_pong:
            self._ping_later()

    def onClose(self, *how: Any) -> None:
        self._stop_pinging()
        super().onClose(*how)  # type: ignore[no-untyped-call]

    def _ping_later(self) -> None:
        """Schedule a ping at a random moment. autobahn sends hundreds at once, delaying moves."""
        self._stop_pinging()
        self._ping_timer = loop.call_later(connections.PING_SECONDS - random.random(), self._ping)

    def _ping(self) -> None:
        self._awaited_pong = os.urandom(4)
        self.sendPing(self._awaited_pong)
        self._ping_timer = loop.call_later(connections.PONG_TIMEOUT, self.dropConnection, True)

    def _stop_pinging(self) -> None:
        if self._ping_timer:
            self._ping_timer.cancel()
        self._ping_timer = self._awaited_pong = None

    def serverSend(self, content: str, binary: bool = False) -> None:
        """Send text. Daphne's method applies the size limit for clients to the server too."""
        if self.state == self.STATE_OPEN:
            # `sendPreparedMessage` formats a debug line that costs as much as the sending.
            self._tcp.write(_framed(self.factory, content))

    def pauseProducing(self) -> None:
        """Twisted calls this when the backlog is full."""
        self.dropConnection(abort=True)  # a close code would never reach it

    def stopProducing(self) -> None:
        """The connection is gone, and `onClose` will say so."""


@lru_cache(maxsize=1)  # a crowd is sent the same text
def _framed(factory: Any, text: str) -> bytes:
    return cast(bytes, factory.prepareMessage(text.encode()).payloadHybi)
