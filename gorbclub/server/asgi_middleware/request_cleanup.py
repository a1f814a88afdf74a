"""Makes sure that Django finishes each request, and so gives back its database connection."""

import asyncio
from typing import Any


class ShieldRequestsMiddleware:
    """Lets a request run to its end when the server cancels it.

    Daphne cancels requests as it stops, and ten seconds after their client has left. Django would
    then skip its cleanup, and PostgreSQL's pool would lose the request's connection for good.
    """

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


class BufferResponsesMiddleware:
    """Lets Django finish a request however slowly the client reads the response.

    uvicorn's `send` waits for the client, and Django keeps its thread and its database connection
    until everything is sent. A few stalled downloads would empty PostgreSQL's pool.
    """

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
