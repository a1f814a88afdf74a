"""Lets a few forms be handled at a time, and the rest wait their turn.

Django gives every request a thread. Sixty sign-ups at once would all hash a password and fight for
SQLite's one lock, which has no queue: moves would wait behind them, and the unlucky time out.
"""

import asyncio
from typing import Any

AT_ONCE = 4
READING = ("GET", "HEAD", "OPTIONS")


class FormQueue:
    """Daphne has the whole body by now and never waits to send, so no slow client holds a turn."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] in READING:
            await self.inner(scope, receive, send)
        else:
            async with self._turns:
                await self.inner(scope, receive, send)
