"""Lets a few forms be handled at a time, and the rest wait their turn.

Django gives every request a thread. Sixty forms at once would all fight for SQLite's one lock,
which has no queue: moves would wait behind them, and the unlucky time out. Forms that hash a
password are slow and come in crowds, so they queue apart, and no other form waits for them.
"""

import asyncio
from typing import Any

from accounts.sign_in import hashers

MAX_CONCURRENT_FORMS = 4
TURN_TIMEOUT = 3.0
"""Seconds. A form that takes longer is waiting, on a mail server perhaps, and makes way."""
READING = ("GET", "HEAD", "OPTIONS")
PLAY = "/api/v1/tables/"
"""A move must not wait behind forms. It has the writer's queue."""
WITH_PASSWORDS = (
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/password/",
    "/accounts/reauthenticate/",
    "/accounts/tokens/",
    "/accounts/close/",
    "/accounts/bot/",
    "/setup/",
)


class FormQueueMiddleware:
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self._turns = asyncio.Semaphore(MAX_CONCURRENT_FORMS)
        self._password_turns = asyncio.Semaphore(hashers.MAX_CONCURRENT_HASHES)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] in READING or scope["path"].startswith(PLAY):
            await self.inner(scope, receive, send)
            return
        turns = self._password_turns if scope["path"].startswith(WITH_PASSWORDS) else self._turns
        form = _Form(turns, receive, send)
        try:
            await self.inner(scope, form.receive, form.send)
        finally:
            form.end_turn()


class _Form:
    """Its turn lasts from the end of its body to the start of its answer.

    So a slow client holds none, whether it is sending or reading.
    """

    def __init__(self, turns: asyncio.Semaphore, receive: Any, send: Any) -> None:
        self._turns, self._receive, self._send = turns, receive, send
        self._is_whole = False
        self._turn_timer: asyncio.TimerHandle | None = None

    async def receive(self) -> Any:
        if self._is_whole:
            # Hides that the sender has left, as a browser does at a second tap. Django would
            # abandon the form halfway: the account made, say, but nobody signed in to it.
            await asyncio.Future()  # until Django has answered, and stops listening
        message = await self._receive()
        if message["type"] == "http.request" and not message.get("more_body"):
            self._is_whole = True
            await self._turns.acquire()
            self._turn_timer = asyncio.get_running_loop().call_later(TURN_TIMEOUT, self.end_turn)
        return message

    async def send(self, message: Any) -> None:
        self.end_turn()
        await self._send(message)

    def end_turn(self) -> None:
        if self._turn_timer:
            self._turn_timer.cancel()
            self._turn_timer = None
            self._turns.release()
