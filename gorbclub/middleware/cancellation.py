"""Lets a request end by itself when the server would cancel it.

Daphne cancels requests as it stops, and ten seconds after their client has left. Django then skips
its cleaning up, and the request's connection is lost to PostgreSQL's pool for good.
"""

import asyncio
from typing import Any


class ShieldRequests:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        request = asyncio.create_task(self.inner(scope, receive, send))
        cancelled = None
        while not request.done():  # Daphne cancels again every second
            try:
                await asyncio.wait([request])
            except asyncio.CancelledError as error:
                cancelled = error
        request.result()
        if cancelled:
            raise cancelled
