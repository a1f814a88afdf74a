"""Refuses a request whose body is too large, without storing the rest of it."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext

MEGABYTE = 2**20
LINGER_SECONDS = 3
"""How long the rest of the body is discarded. A browser reads no response until it has sent it."""


class BodyLimitMiddleware:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        declared = dict(scope["headers"]).get(b"content-length", b"")
        if declared.isdigit() and is_too_large(int(declared)):
            await _refuse(scope, receive, send, more_body=True)
            return
        received = 0

        async def counting() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))  # a chunked body declares no length
            if not is_too_large(received):
                return message
            # Django reads the whole body before it answers, and gives up on a sender who leaves.
            await _refuse(scope, receive, send, message.get("more_body", False))
            return {"type": "http.disconnect"}

        await self.inner(scope, counting, send)


def is_too_large(size: int) -> bool:
    return bool(size > settings.QUOTAS.request_body_mb * MEGABYTE)


def too_large_response(path: str, accept_language: bytes) -> tuple[bytes, bytes]:
    """Return the content type and the body of the 413 response."""
    if path.startswith("/api/"):
        request = HttpRequest()
        request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language.decode("latin-1")
        message = _message(translation.get_language_from_request(request))
        return b"application/json", json.dumps({"code": "too_large", "message": message}).encode()
    # The message is in every language, since the reader's is not known yet.
    lines = (_message(language) for language, _name in settings.LANGUAGES)
    return b"text/plain; charset=utf-8", "\n".join(lines).encode()


def _message(language: str) -> str:
    with translation.override(language):
        text = gettext("That is too large to send. The most is %(size)d MB.")
    return text % {"size": settings.QUOTAS.request_body_mb}


async def _refuse(scope: Any, receive: Any, send: Any, more_body: bool) -> None:
    content_type, body = too_large_response(
        scope["path"], dict(scope["headers"]).get(b"accept-language", b"")
    )
    headers = [
        (b"content-type", content_type),
        (b"content-length", b"%d" % len(body)),
        (b"connection", b"close"),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while more_body:
                more_body = (await receive()).get("more_body", False)
    await send({"type": "http.response.body"})
