"""Serves the pages that a whole room loads at once from a few long-lived threads.

Django gives each request its own thread and database connection. Sixty of them mostly compete for
the GIL, and slow down every move. These requests still pass through Django's middleware, and none
of them blocks for long.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase
from django.urls import set_script_prefix

PAGE = re.compile(r"/|/watch/|/tables/[\w-]+/|/tournaments/(\d+/(projector/)?|reminders/.*)?")
API = re.compile(r"/api/v1/tournaments/.*")
THREADS = 2


class PageThreadsMiddleware(ASGIHandler):
    """Visits, refreshes and the API have separate threads, so that a visitor waits for neither."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.load_middleware(is_async=False)
        self._visits = ThreadPoolExecutor(THREADS, "visits")
        self._refreshes = ThreadPoolExecutor(1, "refreshes")
        self._api = ThreadPoolExecutor(THREADS, "tournaments' API")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "GET" and (threads := self._threads_for(scope)):
            respond = sync_to_async(self._response, thread_sensitive=False, executor=threads)
            await self.send_response(await respond(scope), send)
        else:
            await self.inner(scope, receive, send)

    def _threads_for(self, scope: Any) -> ThreadPoolExecutor | None:
        path = scope["path"]
        if PAGE.fullmatch(path):
            is_refresh = b"x-live-refresh" in dict(scope["headers"])
            return self._refreshes if is_refresh else self._visits
        return self._api if API.fullmatch(path) else None

    def _response(self, scope: Any) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=PageThreadsMiddleware, scope=scope)
        request, refusal = self.create_request(scope, BytesIO())
        response = self.get_response(request) if request else refusal
        assert response is not None
        response.close()  # it releases the connection, so it must run on this thread
        return response
