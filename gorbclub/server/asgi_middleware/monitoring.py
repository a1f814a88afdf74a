"""Every request and socket is counted, and at DEBUG it is a line too."""

import logging
import time
from http import HTTPMethod
from typing import Any

from core import metrics
from gorbclub.ops.logs import redaction

logger = logging.getLogger(__name__)


class AccessLogMiddleware:
    """ASGI middleware. A socket's own messages pass it by, so it costs a move nothing."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        redaction.route_words()  # now, and not in the middle of the first line

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            _note(scope, "socket", "asked for")
            with metrics.SOCKETS.track_inprogress():
                await self.inner(scope, receive, send)
            _note(scope, "socket", "closed")
            return
        began = time.perf_counter()

        async def noting(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                seconds, status = time.perf_counter() - began, int(message["status"])
                metrics.REQUEST_SECONDS.labels(f"{status // 100}xx").observe(seconds)
                method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "?"
                _note(scope, method, f"{status} in {seconds * 1000:.0f} ms")
            await send(message)

        await self.inner(scope, receive, noting)


def redact_daphnes_lines() -> None:
    """Started by itself, Daphne prints every address past `logging`, and has no hook for it."""
    from daphne.access import AccessLogGenerator

    write: Any = AccessLogGenerator.write_entry

    def write_entry(self: Any, host: str, date: Any, request: str, **details: Any) -> None:
        method, _, address = request.partition(" ")
        write(self, host, date, f"{method} {redaction.path(address)}", **details)

    AccessLogGenerator.write_entry = write_entry  # type: ignore[assignment,method-assign]


def _note(scope: dict[str, Any], what: str, outcome: str) -> None:
    if logger.isEnabledFor(logging.DEBUG):
        client, scheme = (scope.get("client") or "?")[0], scope.get("scheme", "ws")
        logger.debug("%s %s %s %s %s", client, scheme, what, redaction.path(scope["path"]), outcome)


# MERGED: `/livez`, by which a proxy tells whether this one process answers. `/healthz` is the club's.


class LivenessMiddleware:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and scope["path"] == "/livez":
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})
        else:
            await self.inner(scope, receive, send)
