"""A socket that costs its client little, so that it is the server that gets measured."""

import asyncio
import os
from base64 import b64encode
from collections.abc import Callable
from typing import Any, cast

import orjson

Message = dict[str, Any]

_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A


class Line(asyncio.Protocol):
    """It takes only unfragmented frames under 64 KB, which is all that a club sends."""

    def __init__(self, hear: Callable[["Line", Message], None]) -> None:
        self.is_open = False
        self.version = 0
        """Of the latest view that it has had."""
        self._hear, self._unread = hear, b""
        self._answered: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def open(self, port: int, path: str, session: str | None = None) -> "Line":
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        cookie = f"Cookie: sessionid={session}\r\n" if session else ""
        self._transport.write(
            f"GET /ws{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{cookie}"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
        )
        await self._answered
        return self

    def say(self, message: Message) -> None:
        self._send(_TEXT, orjson.dumps(message))

    def close(self) -> None:
        self.is_open = False
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self._answered.done():
            self._answered.set_exception(ConnectionResetError("no answer to the handshake"))
        elif self.is_open:
            self._ended(None)

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        at = 0 if self._answered.done() else self._read_handshake(data)
        while self.is_open and len(data) - at >= 2:
            size, start = data[at + 1], at + 2
            if size == 126:
                size, start = int.from_bytes(data[start : start + 2]), start + 2
            if len(data) < start + size:
                break
            self._take(data[at], data[start : start + size])
            at = start + size
        self._unread = data[at:]

    def _read_handshake(self, data: bytes) -> int:
        head, end, _ = data.partition(b"\r\n\r\n")
        if not end:
            return 0
        if head.startswith(b"HTTP/1.1 101"):
            self.is_open = True
            self._answered.set_result(None)
        else:
            self._answered.set_exception(ConnectionRefusedError(head.splitlines()[0].decode()))
        return len(head + end)

    def _take(self, kind: int, payload: bytes) -> None:
        if kind == _TEXT:
            self._hear(self, orjson.loads(payload))
        elif kind == _PING:
            self._send(_PONG, payload)
        elif kind == _CLOSE:
            self._ended(int.from_bytes(payload[:2]))

    def _ended(self, code: int | None) -> None:
        self.close()
        self._hear(self, {"type": "closed", "code": code})

    def _send(self, kind: int, payload: bytes) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        # A mask of zeros changes nothing here, and the server still has to apply it.
        self._transport.write(bytes([kind]) + length + bytes(4) + payload)
