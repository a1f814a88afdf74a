"""Lets a request end by itself when the server would cancel it.

Daphne cancels requests as it stops, and ten seconds after their client has left. Django then skips
its cleaning up, and the request's connection is lost to PostgreSQL's pool for good.
"""

import asyncio
from typing import Any


class ShieldRequestsMiddleware:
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


# MERGED: Lets Django finish a request however slowly its answer is read.
# MERGED:
# MERGED: uvicorn's `send` waits for the client, and Django keeps its thread and its database connection until
# MERGED: the last of the answer is sent. A few stalled downloads would empty PostgreSQL's pool.


class BufferResponsesMiddleware:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        unsent: asyncio.Queue[Any] = asyncio.Queue()

        async def deliver() -> None:
            while message := await unsent.get():
                await send(message)

        delivering = asyncio.create_task(deliver())
        try:
            await self.inner(scope, receive, unsent.put)
        finally:
            unsent.put_nowait(None)
            await delivering
