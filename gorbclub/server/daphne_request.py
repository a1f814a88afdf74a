"""Limits the size of a request's body on Daphne, which stores it all before it calls Django."""

from typing import Any

from daphne.http_protocol import WebRequest
from twisted.web.http import HTTPChannel

from gorbclub.server.asgi_middleware import body_limit

UNWANTED_HEADERS = (
    b"daphne-root-path",  # would let a client choose which part of its path Django routes by
    b"sec-websocket-protocol",  # we speak none, and Daphne fails on one that is not ASCII
)


class BoundedRequest(WebRequest):
    target = b""
    """The request line, from its path on."""
    _received = 0
    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form on the event loop, and nothing reads the result.
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})  # type: ignore[no-untyped-call]

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)  # type: ignore[no-untyped-call]
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)  # a chunked body declares no length
        self._check(self._received)
        if not self._is_refused:
            super().handleContentChunk(data)  # type: ignore[no-untyped-call]

    def process(self) -> Any:
        if self._is_refused:
            return self.loseConnection()  # type: ignore[no-untyped-call]
        for name in UNWANTED_HEADERS:
            self.requestHeaders.removeHeader(name)
        return super().process()

    def _check(self, size: int) -> None:
        if self._is_refused or not body_limit.is_too_large(size):
            return
        self._is_refused = True
        channel: Any = self.channel
        languages = self.requestHeaders.getRawHeaders(b"accept-language", [b""])[0]
        content_type, body = body_limit.too_large_response(self.target.decode("latin-1"), languages)
        channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: %s\r\nConnection: close\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (content_type, len(body), body)
        )
        channel.callLater(body_limit.LINGER_SECONDS, channel.transport.abortConnection)


class BoundedChannel(HTTPChannel):
    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.requestFactory = BoundedRequest

    def lineReceived(self, line: bytes) -> None:
        """Note the path early. Twisted gives it to a request only once the body has arrived."""
        super().lineReceived(line)  # type: ignore[no-untyped-call]
        if self.requests and not self.requests[-1].target:
            self.requests[-1].target = line.partition(b" ")[2]
