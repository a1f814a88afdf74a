"""Daphne's request, with a bound on its body. The stock one takes it all before Django is asked."""

import json
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpRequest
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
        # Twisted gives a request its path only with the last of its body.
        if channel._path.startswith(b"/api/"):
            answer = _too_large("application/json", self._as_the_api_refuses())
        else:  # in every language, since nothing has yet found out the reader's
            lines = (_complaint(language) for language, _name in settings.LANGUAGES)
            answer = _too_large("text/plain; charset=utf-8", "\n".join(lines))
        channel.transport.write(answer)
        channel.callLater(LINGER_SECONDS, channel.transport.abortConnection)

    def _as_the_api_refuses(self) -> str:
        asking = HttpRequest()
        accepted = self.requestHeaders.getRawHeaders(b"accept-language", [b""])[0]
        asking.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        message = _complaint(translation.get_language_from_request(asking))
        return json.dumps({"code": "too_large", "message": message})


def _complaint(language: str) -> str:
    with translation.override(language):
        text = gettext("That is too large to send. The most is %(size)d MB.")
    return text % {"size": settings.QUOTAS.request_body_mb}


def _too_large(content_type: str, text: str) -> bytes:
    body = text.encode()
    return (
        b"HTTP/1.1 413 Content Too Large\r\nContent-Type: %s\r\nConnection: close\r\n"
        b"Content-Length: %d\r\n\r\n%s" % (content_type.encode(), len(body), body)
    )
