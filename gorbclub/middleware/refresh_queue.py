"""Keeps pages that refresh themselves to a share of the process.

A change to an event makes all its open pages ask again at once, and two thousand of them would
leave no time for moves. They are served one at a time, and a crowd is told to come back later.
"""

import asyncio
import math
import time
from http import HTTPStatus
from typing import Any

from gorbclub.middleware.form_queue import LONGEST_TURN

SHARE = 0.2
SAVED_SECONDS = 5.0
"""Of work that needs no rests after a quiet spell: a few changes' worth, for a club's phones."""
LONGEST_REST = 5.0
MOST_WAITING = 100
LONGEST_WAIT = 20.0
RETRY_SECONDS = 2, 30
RETRIES_PER_SECOND = 50


class Lane:
    def __init__(self) -> None:
        self._turn, self._waiting = asyncio.Lock(), 0
        self._saved, self._counted_at = SAVED_SECONDS, time.monotonic()
        self._booked_until = 0.0

    def turn_away(self) -> int:
        """Seconds after which to ask again: the more are turned away, the longer."""
        self._saved = min(self._saved, 0)  # a crowd would spend it just as a round is seated
        now, (soonest, latest) = time.monotonic(), RETRY_SECONDS
        booked = max(self._booked_until - now + 1 / RETRIES_PER_SECOND, soonest)
        self._booked_until = now + min(booked, latest)
        return math.ceil(min(booked, latest))

    async def serve(self, application: Any, *request: Any) -> bool:
        """Returns False if there is no turn for it."""
        if not await self._wait_for_a_turn():
            return False
        async with asyncio.TaskGroup() as group:
            began = None
            try:
                await asyncio.sleep(self._rest())
                began = time.monotonic()
                handling = group.create_task(application(*request))
                await asyncio.wait([handling], timeout=LONGEST_TURN)
            finally:
                spent = 0 if began is None else time.monotonic() - began
                self._saved = max(self._saved - spent, -LONGEST_REST * SHARE)
                self._turn.release()
        return True

    async def _wait_for_a_turn(self) -> bool:
        if self._waiting >= MOST_WAITING:
            return False
        self._waiting += 1
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                return await self._turn.acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1

    def _rest(self) -> float:
        now = time.monotonic()
        self._saved = min(SAVED_SECONDS, self._saved + (now - self._counted_at) * SHARE)
        self._counted_at = now
        return max(0, -self._saved / SHARE)


class RefreshQueue:
    """Organizers' pages and the wall have a lane each, or a crowd would shut them out."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self._public, self._organizers, self._wall = Lane(), Lane(), Lane()

    def _lane_for(self, path: str) -> Lane:
        if path.startswith("/admin/"):
            return self._organizers
        return self._wall if path.endswith("/projector/") else self._public

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or b"x-live-refresh" not in dict(scope["headers"]):
            await self.inner(scope, receive, send)
            return
        lane = self._lane_for(scope["path"])
        if await lane.serve(self.inner, scope, receive, send):
            return
        headers = [
            (b"retry-after", b"%d" % lane.turn_away()),
            (b"cache-control", b"no-store"),
            (b"content-length", b"0"),
        ]
        status = HTTPStatus.TOO_MANY_REQUESTS.value
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body"})
