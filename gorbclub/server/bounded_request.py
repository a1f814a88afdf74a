"""Daphne's request, with a bound on its body. The stock one takes it all before Django is asked."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

MEGABYTE = 2**20
LINGER_SECONDS = 3
"""A browser reads no answer until it has finished sending, so the rest is thrown away a while."""

UNWANTED_HEADERS = (
    b"daphne-root-path",  # would let a client choose which part of its path Django routes by
    b"sec-websocket-protocol",  # we speak none, and Daphne fails on one that is not ASCII
)


class BoundedRequest(WebRequest):
    _received = 0
    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form on the event loop, for nobody to read.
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
        if self._is_refused or size <= settings.QUOTAS.request_body_mb * MEGABYTE:
            return
        self._is_refused = True
        channel: Any = self.channel
        channel.transport.write(_too_large())
        channel.callLater(LINGER_SECONDS, channel.transport.abortConnection)


def _too_large() -> bytes:
    """In every language, since nothing has yet found out the reader's."""
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            text = gettext("That is too large to send. The most is %(size)d MB.")
            lines.append(text % {"size": settings.QUOTAS.request_body_mb})
    body = "\n".join(lines).encode()
    return (
        b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain; charset=utf-8\r\n"
        b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    )
