"""Runs uvicorn, with the limits on a socket that neither its settings nor ASGI can express."""

import asyncio
import socket
from collections.abc import Callable
from functools import lru_cache
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from core.quotas import TokenBucket
from core.sockets import close_codes
from gorbclub.server import connections
from gorbclub.server.event_loop import loop

KEEP_ALIVE_TIMEOUT = 60
"""This outlasts a proxy's keep-alive, so that no connection closes just as a form is sent on it."""
CLOSE_TIMEOUT = 1
MAX_PARSE_BYTES = 1024
"""One read can hold 40,000 frames, which would otherwise all be parsed before any was counted."""


def listen(application: Any, host: str, port: int, on_ready: Callable[[int], None]) -> None:
    config = uvicorn.Config(
        application,
        host,
        port,
        backlog=connections.LISTEN_BACKLOG,
        http="h11",  # httptools puts no bound on a request's headers
        ws=BoundedSocket,
        ws_max_size=settings.QUOTAS.socket_message_bytes,
        ws_ping_interval=connections.PING_SECONDS,
        ws_ping_timeout=connections.PONG_TIMEOUT,
        ws_per_message_deflate=False,  # it would compress each view once for every spectator
        timeout_keep_alive=KEEP_ALIVE_TIMEOUT,
        timeout_graceful_shutdown=connections.SHUTDOWN_TIMEOUT,
        lifespan="off",
        proxy_headers=False,  # `TrustedProxyMiddleware` reads them
        log_config=None,
        access_log=False,
    )
    loop.run_until_complete(Server(config, on_ready).serve())


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[int], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await super().startup(sockets)
        except SystemExit:
            where = f"{self.config.host}, port {self.config.port}"
            raise CommandError(f"Cannot listen on {where}.") from None
        self._on_ready(self.servers[0].sockets[0].getsockname()[1])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stop. uvicorn's method raises the signal again, before the club has taken its backup."""
        self.should_exit = True


class BoundedSocket(WebSocketsSansIOProtocol):
    _has_failed = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._frame_rate = TokenBucket(settings.QUOTAS.socket_messages_per_second)
        self.transport.set_write_buffer_limits(settings.QUOTAS.socket_backlog_kb * 1024)
        connections.limit_system_buffer(transport.get_extra_info("socket"))

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated and not self.handshake_complete:
            self.transport.abort()  # a client must wait for the handshake's answer
        for start in range(0, len(data), MAX_PARSE_BYTES):
            if not (self._has_failed or self.transport.is_closing()):
                super().data_received(data[start : start + MAX_PARSE_BYTES])

    async def send(self, message: Any) -> None:
        """Frame a text once, and not again for each of a thousand spectators."""
        text = message.get("text")
        if text is not None and self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(_framed(text))
        else:
            await super().send(message)

    def handle_events(self) -> None:
        """Limit the rate of frames here, since ASGI shows no pings, pongs or fragments."""
        for _frame in self.conn.events:
            if not self._frame_rate.take() or self.queue.qsize() >= self._frame_rate.capacity:
                while not self.queue.empty():
                    self.queue.get_nowait()
                self.conn.fail(close_codes.TOO_FAST)
                self.handle_parser_exception()
                return
        # The queue is bounded, so reading need not stop at each message. It would hide pongs.
        self.read_paused = True
        super().handle_events()
        self.read_paused = False

    def handle_parser_exception(self) -> None:
        """Close after a delay. Closing at once, with unread data, could lose the close code."""
        assert self.conn.close_sent is not None
        self.queue.put_nowait({"type": "websocket.disconnect", "code": self.conn.close_sent.code})
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.transport.pause_reading()
        self.close_sent = self._has_failed = True
        self.close_timer = self.loop.call_later(CLOSE_TIMEOUT, self.transport.abort)

    def pause_writing(self) -> None:
        """Drop a client whose backlog is full. uvicorn would make everybody wait for it."""
        self.transport.abort()  # a close code would never reach it

    def keepalive_timeout(self) -> None:
        """Drop a client that has gone. uvicorn would first wait to deliver its backlog."""
        self.transport.abort()


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
