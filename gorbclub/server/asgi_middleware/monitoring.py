"""Counts and logs requests, and answers `/livez`."""

import logging
import time
from http import HTTPMethod
from typing import Any

from core import metrics
from gorbclub.ops import redaction

logger = logging.getLogger(__name__)


class AccessLogMiddleware:
    """Counts every request and socket, and logs each at DEBUG. It adds no work to a move."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        redaction.route_words()  # fills its cache now, and not while the first line is being logged

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            _log(scope, "socket", "asked for")
            with metrics.SOCKETS.track_inprogress():
                await self.inner(scope, receive, send)
            _log(scope, "socket", "closed")
            return
        began = time.perf_counter()

        async def timed_send(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                seconds, status = time.perf_counter() - began, int(message["status"])
                metrics.REQUEST_SECONDS.labels(f"{status // 100}xx").observe(seconds)
                method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "?"
                _log(scope, method, f"{status} in {seconds * 1000:.0f} ms")
            await send(message)

        await self.inner(scope, receive, timed_send)


def _log(scope: dict[str, Any], what: str, outcome: str) -> None:
    if logger.isEnabledFor(logging.DEBUG):
        client, scheme = (scope.get("client") or "?")[0], scope.get("scheme", "ws")
        logger.debug("%s %s %s %s %s", client, scheme, what, redaction.path(scope["path"]), outcome)


class LivenessMiddleware:
    """Answers `/livez`, which tells a proxy that this process is up. `/healthz` covers the club."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and scope["path"] == "/livez":
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})
        else:
            await self.inner(scope, receive, send)
