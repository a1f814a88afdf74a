"""Serves the pages of tables from a few lasting threads, since a whole round asks at once.

Django gives each request a thread and so a connection, which together cost twice what this page
does. It passes through the same middleware, and nothing in it waits for long.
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

PATH = re.compile(r"/tables/[\w-]+/")
THREADS = 2


class TablePages(ASGIHandler):
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, "table pages")
        self._respond = sync_to_async(self._response, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "GET" and PATH.fullmatch(scope["path"]):
            await self.send_response(await self._respond(scope), send)
        else:
            await self.inner(scope, receive, send)

    def _response(self, scope: Any) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=TablePages, scope=scope)
        request, refusal = self.create_request(scope, BytesIO())
        response = self.get_response(request) if request else refusal
        assert response is not None
        response.close()  # here, since it is this thread's connection that may need giving back
        return response
