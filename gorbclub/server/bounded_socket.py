"""Daphne's socket, with a bound on what waits in each direction. The stock one has neither."""

import socket
import struct
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from realtime import close_codes
from realtime.quotas import Allowance

SYSTEM_BUFFER = 64 * 1024
"""Left to itself, the system would hold megabytes for a client that never reads."""
_TEXT = 0x81
"""The first byte of a frame that holds a whole text message."""


class BoundedSocket(WebSocketProtocol):
    failByDrop = False  # a bad or oversized frame is told its close code
    _has_asked = False
    _behind_since: int | None = None
    """How much had been sent when Twisted's buffer filled, until it is empty again."""

    @classmethod
    def serve_for(cls, factory: Any) -> None:
        """Each socket would otherwise copy the factory's settings, and format them for a log."""
        for name in cls.CONFIG_ATTRS:
            if not hasattr(cls, name):
                value = getattr(factory, name)
                setattr(cls, name, staticmethod(value) if callable(value) else value)
        cls.CONFIG_ATTRS, factory.protocol = [], cls

    def connectionMade(self) -> None:
        super().connectionMade()
        self._frames = Allowance(settings.QUOTAS.socket_messages_per_second)
        self._wire = cast(Any, self.transport)  # a TCP connection, which can do more than it says
        self._wire.unregisterProducer()  # the HTTP channel, which has handed the connection over
        self._wire.registerProducer(self, streaming=True)
        with suppress(OSError):
            self._wire.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)

    # Coming in

    def dataReceived(self, data: bytes) -> None:
        if self.state == self.STATE_CONNECTING and self._has_asked:
            # A client must wait for the handshake's answer. Until then this would only pile up.
            self.dropConnection(abort=True)
            return
        self._has_asked = True
        self._dataReceived(data)  # past a line for the debug log, which costs as much as the frame

    def processData(self) -> bool:
        if self.failedByMe:
            # Not cut at once, which could lose the close code. The closing timeout does that.
            self.data = b""
            self._wire.pauseProducing()
            return False
        return bool(super().processData())

    def onFrameBegin(self) -> None:
        """Every frame counts: a message, a fragment of one, a ping or a pong."""
        waiting = self.application_queue
        if not self._frames.take() or waiting.qsize() >= self._frames.most:
            while not waiting.empty():
                waiting.get_nowait()
            self.failedByMe = True
            self.sendClose(close_codes.TOO_FAST)
        super().onFrameBegin()

    # Going out

    def send_text(self, text: str) -> None:
        """Straight to the system, when nothing is waiting. Twisted would first poll the socket."""
        if self.state != self.STATE_OPEN:
            return
        wire, frame = self._wire, _text_frame(text)
        sent = 0 if wire.dataBuffer or wire._tempDataLen else wire.writeSomeData(frame)
        if sent != len(frame):  # an error is no number, and Twisted will meet it again
            self.sendData(frame[sent:] if isinstance(sent, int) else frame)

    # Twisted calls these as its buffer fills and empties

    def pauseProducing(self) -> None:
        sent = self.trafficStats.outgoingOctetsWireLevel
        if self._behind_since is None:
            self._behind_since = sent
        backlog = self._wire.bufferSize + sent - self._behind_since
        if backlog > settings.QUOTAS.socket_backlog_kb * 1024:
            self.wasNotCleanReason = "the client does not read"
            self.dropConnection(abort=True)  # a close code would never reach it

    def resumeProducing(self) -> None:
        self._behind_since = None

    def stopProducing(self) -> None:
        """The connection is gone, and `onClose` will say so."""


@lru_cache(maxsize=1)  # a crowd is sent the same text
def _text_frame(text: str) -> bytes:
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _TEXT, 126, size) + payload
    return struct.pack("!BBQ", _TEXT, 127, size) + payload
