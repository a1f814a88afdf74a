"""Handles a few forms at a time, and queues the rest.

Django gives every request a thread. Sixty forms at once would all compete for SQLite's one lock,
which has no queue, so moves would wait and some would time out. Forms that hash a password are slow
and come in crowds, so they have their own queue. List a new one in `PASSWORD_PATHS`.
"""

import asyncio
from typing import Any

from accounts.sign_in import hashers

MAX_CONCURRENT_FORMS = 4
TURN_TIMEOUT = 3.0
"""Seconds. A slower form is probably waiting, perhaps for a mail server, and lets the next start.
"""
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
TABLES_API = "/api/v1/tables/"
"""These requests skip the queue, since a move must not wait behind forms."""
PASSWORD_PATHS = (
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
        if scope["method"] in SAFE_METHODS or scope["path"].startswith(TABLES_API):
            await self.inner(scope, receive, send)
            return
        turns = self._password_turns if scope["path"].startswith(PASSWORD_PATHS) else self._turns
        form = _Form(turns, receive, send)
        try:
            await self.inner(scope, form.receive, form.send)
        finally:
            form.end_turn()


class _Form:
    """One form's request. Its turn lasts from the end of its body to the start of its response.

    A slow client therefore holds no turn, whether it is sending or reading.
    """

    def __init__(self, turns: asyncio.Semaphore, receive: Any, send: Any) -> None:
        self._turns, self._receive, self._send = turns, receive, send
        self._has_body = False
        self._turn_timer: asyncio.TimerHandle | None = None

    async def receive(self) -> Any:
        if self._has_body:
            # Hide the disconnect that a browser sends at a second tap. Django would abandon the
            # form halfway, for example with an account made but nobody signed in to it.
            await asyncio.Future()  # until Django has answered, and stops listening
        message = await self._receive()
        if message["type"] == "http.request" and not message.get("more_body"):
            self._has_body = True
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
