"""Keeps those who wait at closed tables told of their tournament.

One task for each tournament serves all its waiters in this process. It reads the tournament once
for a version, and then rests, so the cost does not grow with results times waiters.
"""

import asyncio
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone, translation

from core.sockets.layer import Message
from core.sockets.messages import encode
from games.engine.clocks import ms_between
from tournaments.models import Tournament
from tournaments.pages.progress import Progress
from tournaments.pages.public_state import public_state_of
from tournaments.pages.what_next import Recipient, WhatNext, WhatNextBuilder

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
"""It asks for the version and takes no pushes, since a break also ends with no new version."""
REST_PER_WORK = 10
"""As a large round ends there are several versions a second, and moves need the time."""


@dataclass(eq=False)
class Subscriber:
    tournament_id: int
    reader: Recipient
    send: Callable[[str], Awaitable[None]]
    told: WhatNext | None = None


class _Feed:
    def __init__(self, tournament_id: int) -> None:
        self.waiters: set[Subscriber] = set()
        self._tournament_id = tournament_id
        self._bulletin: WhatNextBuilder | None = None
        self._progress: dict[str, Progress] = {}
        self._retry_at = 0.0
        # A context of its own: it outlives the socket that happened to come first.
        self._serving = asyncio.create_task(self._serve(), context=contextvars.Context())

    async def _serve(self) -> None:
        # Not on the sockets' own thread, which a large field's standings would hold up.
        gather = database_sync_to_async(self._gather, thread_sensitive=False)
        try:
            while self.waiters:
                try:
                    if self._is_rested or any(each.told is None for each in self.waiters):
                        for waiter, news in await gather(tuple(self.waiters)):
                            waiter.told = news
                            await waiter.send(_frame(news))
                except Exception:
                    logger.exception("The news of tournament %s failed", self._tournament_id)
                    await asyncio.sleep(settings.HEARTBEAT_SECONDS)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            del _feeds[asyncio.get_running_loop(), self._tournament_id]

    @property
    def _is_rested(self) -> bool:
        return time.monotonic() >= self._retry_at

    def _gather(self, waiters: Collection[Subscriber]) -> list[tuple[Subscriber, WhatNext]]:
        """What each waiter has yet to be told."""
        began = time.thread_time()
        bulletin, progress, looks = self._bulletin, self._progress, self._is_rested
        if looks or bulletin is None:
            tournament = Tournament.objects.get(pk=self._tournament_id)
            if bulletin is None or bulletin.tournament.version != tournament.version:
                bulletin = WhatNextBuilder(public_state_of(tournament))
            progress = {}
            for language, _name in settings.LANGUAGES:
                with translation.override(language):
                    progress[language] = bulletin.progress()
        if bulletin is self._bulletin and progress == self._progress:
            waiters = [each for each in waiters if each.told is None]
        news = []
        for language, now in progress.items():
            with translation.override(language):
                readers = [each for each in waiters if each.reader.language == language]
                news += [(each, bulletin.what_next(each.reader, now)) for each in readers]
        self._bulletin, self._progress = bulletin, progress
        if looks:
            least = settings.HEARTBEAT_SECONDS if bulletin.tournament.ended_at else 0
            rest = REST_PER_WORK * (time.thread_time() - began)
            self._retry_at = time.monotonic() + max(least, rest)
        return [(waiter, each) for waiter, each in news if each != waiter.told]


_feeds: dict[tuple[asyncio.AbstractEventLoop, int], _Feed] = {}


def join(
    tournament_id: int, reader: Recipient, send: Callable[[str], Awaitable[None]]
) -> Subscriber:
    key = asyncio.get_running_loop(), tournament_id
    if key not in _feeds:
        _feeds[key] = _Feed(tournament_id)
    _feeds[key].waiters.add(waiter := Subscriber(tournament_id, reader, send))
    return waiter


def leave(waiter: Subscriber) -> None:
    if feed := _feeds.get((asyncio.get_running_loop(), waiter.tournament_id)):
        feed.waiters.discard(waiter)


def _frame(news: WhatNext) -> str:
    """With the time left and not the date, since a device's clock may be wrong."""
    in_ms = max(0, ms_between(timezone.now(), news.until)) if news.until else None
    words: Message = {"headline": news.headline, "in_ms": in_ms, "note": news.note}
    return encode({"type": "what_next", **words, "standings": news.standings})
