"""Sends a tournament's news to the sockets of those who wait at its closed tables.

One task for each tournament serves all its subscribers in this process. It reads each version once
and then pauses, so the cost does not grow as results times subscribers.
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
"""The feed polls and takes no pushes, since a break can end without a new version."""
PAUSE_PER_CPU_SECOND = 10
"""After each read the feed pauses for this many times the CPU time that the read took.

As a large round ends there are several versions a second, and moves must come first.
"""


@dataclass(eq=False)
class Subscriber:
    tournament_id: int
    recipient: Recipient
    send: Callable[[str], Awaitable[None]]
    last_sent: WhatNext | None = None


class _Feed:
    """The task that serves one tournament's subscribers, for as long as there are any."""

    def __init__(self, tournament_id: int) -> None:
        self.subscribers: set[Subscriber] = set()
        self._tournament_id = tournament_id
        self._builder: WhatNextBuilder | None = None
        self._progress: dict[str, Progress] = {}
        self._next_read_at = 0.0
        # The task gets its own context, since it outlives the socket that happened to start it.
        self._serving = asyncio.create_task(self._serve(), context=contextvars.Context())

    async def _serve(self) -> None:
        # This runs off the sockets' database thread, which a large field's standings would hold up.
        gather = database_sync_to_async(self._gather, thread_sensitive=False)
        try:
            while self.subscribers:
                try:
                    if self._is_read_due or any(
                        each.last_sent is None for each in self.subscribers
                    ):
                        for subscriber, news in await gather(tuple(self.subscribers)):
                            subscriber.last_sent = news
                            await subscriber.send(_frame(news))
                except Exception:
                    logger.exception("The news of tournament %s failed", self._tournament_id)
                    await asyncio.sleep(settings.HEARTBEAT_SECONDS)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            del _feeds[asyncio.get_running_loop(), self._tournament_id]

    @property
    def _is_read_due(self) -> bool:
        return time.monotonic() >= self._next_read_at

    def _gather(self, subscribers: Collection[Subscriber]) -> list[tuple[Subscriber, WhatNext]]:
        """Return each subscriber whose message has changed, with the new message."""
        began = time.thread_time()
        builder, progress, is_read_due = self._builder, self._progress, self._is_read_due
        if is_read_due or builder is None:
            tournament = Tournament.objects.get(pk=self._tournament_id)
            if builder is None or builder.tournament.version != tournament.version:
                builder = WhatNextBuilder(public_state_of(tournament))
            progress = {}
            for language, _name in settings.LANGUAGES:
                with translation.override(language):
                    progress[language] = builder.progress()
        if builder is self._builder and progress == self._progress:
            subscribers = [each for each in subscribers if each.last_sent is None]
        news = []
        for language, now in progress.items():
            with translation.override(language):
                recipients = [each for each in subscribers if each.recipient.language == language]
                news += [(each, builder.what_next(each.recipient, now)) for each in recipients]
        self._builder, self._progress = builder, progress
        if is_read_due:
            least = settings.HEARTBEAT_SECONDS if builder.tournament.ended_at else 0
            pause = PAUSE_PER_CPU_SECOND * (time.thread_time() - began)
            self._next_read_at = time.monotonic() + max(least, pause)
        return [(subscriber, each) for subscriber, each in news if each != subscriber.last_sent]


_feeds: dict[tuple[asyncio.AbstractEventLoop, int], _Feed] = {}


def join(
    tournament_id: int, recipient: Recipient, send: Callable[[str], Awaitable[None]]
) -> Subscriber:
    key = asyncio.get_running_loop(), tournament_id
    if key not in _feeds:
        _feeds[key] = _Feed(tournament_id)
    _feeds[key].subscribers.add(subscriber := Subscriber(tournament_id, recipient, send))
    return subscriber


def leave(subscriber: Subscriber) -> None:
    if feed := _feeds.get((asyncio.get_running_loop(), subscriber.tournament_id)):
        feed.subscribers.discard(subscriber)


def _frame(news: WhatNext) -> str:
    """Encode the message with the time left, not the time of day: a device's clock may be wrong."""
    in_ms = max(0, ms_between(timezone.now(), news.until)) if news.until else None
    words: Message = {"headline": news.headline, "in_ms": in_ms, "note": news.note}
    return encode(
        {"type": "what_next", **words, "standings": news.standings, "podium": news.podium}
    )
