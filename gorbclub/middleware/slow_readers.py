"""Lets Django finish a request however slowly its answer is read.

uvicorn's `send` waits for the client, and Django keeps its thread and its database connection until
the last of the answer is sent. A few stalled downloads would empty PostgreSQL's pool.
"""

import asyncio
from typing import Any


class BufferResponses:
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
