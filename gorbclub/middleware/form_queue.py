"""Lets a few forms be handled at a time, and the rest wait their turn.

Django gives every request a thread. Sixty sign-ups at once would all hash a password and fight for
SQLite's one lock, which has no queue: moves would wait behind them, and the unlucky time out.
"""

import asyncio
from typing import Any

AT_ONCE = 4
LONGEST_TURN = 3.0
"""Seconds. A form that takes longer is waiting, on a mail server perhaps, and makes way."""
READING = ("GET", "HEAD", "OPTIONS")
PLAY = "/api/v1/tables/"
"""A move must not wait behind sign-ups, and these writes have the writer's queue."""


class FormQueue:
    """Daphne has the whole body by now and never waits to send, so no slow client holds a turn."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] in READING or scope["path"].startswith(PLAY):
            await self.inner(scope, receive, send)
            return
        async with asyncio.TaskGroup() as group, self._turns:
            handling = group.create_task(self.inner(scope, _staying(receive), send))
            await asyncio.wait([handling], timeout=LONGEST_TURN)


def _staying(receive: Any) -> Any:
    """Hides that the sender has left, as a browser does at a second tap.

    Django would abandon the form halfway: the account made, say, but nobody signed in to it.
    """
    is_whole = False

    async def body_only() -> Any:
        nonlocal is_whole
        if is_whole:
            await asyncio.Future()  # until Django has answered, and stops listening
        message = await receive()
        is_whole = not message.get("more_body")
        return message

    return body_only
