"""What a chat has yet to be told, and the words for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, auto
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Club
from gorbclub.desk.group_chats.services import SERVICES
from gorbclub.models import GroupChat
from tournaments.models import Tournament
from tournaments.notices import SLIGHT_MOVE
from tournaments.results import as_text

Shares, Status = GroupChat.Shares, Tournament.Status

SERIES_LEAD_TIME = timedelta(days=6)
"""A series is announced one date at a time, and no sooner than this."""
REMINDER_LEAD_TIME = timedelta(hours=3)
CANCELLATION_LIFETIME = timedelta(hours=2)
"""How long after the announced start a cancellation is still news."""
RESULTS_LIFETIME = timedelta(hours=24)
MAX_ITEMS, MAX_NAMES = 5, 40


class Kind(IntEnum):
    """In their order in a post."""

    CANCELLED = auto()
    MOVED = auto()
    REMINDER = auto()
    RESULTS = auto()
    NEW = auto()


@dataclass(frozen=True)
class News:
    items: list[tuple[Kind, Tournament]]
    told: dict[str, Any]
    """The chat's `told`, once it has taken these."""


def news_for(chat: GroupChat) -> News:
    now = timezone.now()
    ahead = Q(status=Status.SCHEDULED, starts_at__gt=now)
    fresh = Q(status=Status.FINISHED, ended_at__gt=max(chat.connected_at, now - RESULTS_LIFETIME))
    events = Tournament.objects.filter(ahead | fresh | Q(pk__in=[*chat.told]), is_imported=False)
    items, told, series_seen = [], {}, set()
    for event in events.order_by("starts_at", "pk"):
        known, kind = chat.told.get(str(event.pk)), None
        if event.ended_at:
            kind, known = _ending(event, known, now)
        elif event.is_scheduled and event.starts_at > now:
            is_next = event.series_id not in series_seen
            series_seen.add(event.series_id)
            is_near = event.starts_at <= now + SERIES_LEAD_TIME
            if known or not event.series_id or (is_next and is_near):
                kind, known = _before_the_start(event, known, now)
        if kind:
            items.append((kind, event))
        if known:
            told[str(event.pk)] = known
    return News(sorted(items, key=lambda item: item[0]), told)


def _before_the_start(event: Tournament, known: Any, now: datetime) -> tuple[Kind | None, Any]:
    is_soon = event.starts_at <= now + REMINDER_LEAD_TIME
    state = {"start": event.starts_at.isoformat(), "is_reminded": is_soon}
    if not known or "start" not in known:
        return Kind.NEW, state
    if abs(event.starts_at - datetime.fromisoformat(known["start"])) >= SLIGHT_MOVE:
        return Kind.MOVED, state
    return (Kind.REMINDER, state) if is_soon and not known["is_reminded"] else (None, known)


def _ending(event: Tournament, known: Any, now: datetime) -> tuple[Kind | None, Any]:
    assert event.ended_at
    if event.is_finished and event.ended_at > now - RESULTS_LIFETIME:
        state = {"has_results": True}
        return (None if known == state else Kind.RESULTS), state
    is_expected = known and "start" in known and event.is_cancelled
    if is_expected and now < datetime.fromisoformat(known["start"]) + CANCELLATION_LIFETIME:
        return Kind.CANCELLED, None
    return None, None


def write(chat: GroupChat, news: News) -> str:
    """One post, within the service's limit. What does not fit is left to a link."""
    writer = _Writer(chat, Club.get())
    with translation.override(chat.language):
        blocks = [writer.block(*item) for item in news.items[:MAX_ITEMS]]
        while True:
            left_out = len(news.items) - len(blocks)
            more = _("More news (%(count)d): %(link)s")
            more %= {"count": left_out, "link": writer.link(reverse("lobby"))}
            text = "\n\n".join([*blocks, more] if left_out else blocks)
            if len(text.encode()) <= writer.service.max_bytes or not blocks:
                return text
            blocks.pop()


def greeting(chat: GroupChat) -> str:
    writer = _Writer(chat, Club.get())
    with translation.override(chat.language):
        text = _("The club “%(name)s” will post its tournaments here.")
        return f"{text % {'name': writer.service.as_text(writer.club.name)}}\n{writer.link('/')}"


class _Writer:
    """No line begins with somebody's own words, which another bot could take for a command."""

    def __init__(self, chat: GroupChat, club: Club) -> None:
        self.chat, self.club, self.service = chat, club, SERVICES[chat.service]
        self.shares = chat.shares if club.members_only else Shares.PLAYERS

    def link(self, path: str) -> str:
        return f"{settings.PUBLIC_URL or self.chat.site_url}{path}"

    def block(self, kind: Kind, event: Tournament) -> str:
        lines = [self._headline(kind, event)]
        if self.shares == Shares.PLAYERS and kind == Kind.REMINDER:
            lines += self._who_is_coming(event)
        if self.shares == Shares.PLAYERS and kind == Kind.RESULTS:
            lines += as_text.places(event, self.service.as_text, self._fitting)
        link = self.link(event.get_absolute_url())
        is_open = kind in (Kind.NEW, Kind.MOVED, Kind.REMINDER)
        return "\n".join([*lines, _("Join: %(link)s") % {"link": link} if is_open else link])

    def _headline(self, kind: Kind, event: Tournament) -> str:
        headline = {
            Kind.NEW: _("A new tournament"),
            Kind.MOVED: _("A tournament has been moved"),
            Kind.REMINDER: _("A tournament starts soon"),
            Kind.CANCELLED: _("A tournament is cancelled"),
            Kind.RESULTS: str(as_text.RESULTS),
        }[kind]
        if self.shares == Shares.LINKS:
            return headline
        return as_text.heading(headline, event, ZoneInfo(self.club.time_zone), self.service.as_text)

    def _who_is_coming(self, event: Tournament) -> Iterator[str]:
        entries = event.still_playing().exclude(player__kind="bot").order_by("pk")
        if count := entries.count():
            names = entries.values_list("player__name", flat=True)[:MAX_NAMES]
            shown = self._fitting([self.service.as_text(name) for name in names])
            listed = ", ".join([*shown, "…"] if len(shown) < count else shown)
            yield _("Coming (%(count)d): %(names)s") % {"count": count, "names": listed}

    def _fitting(self, parts: list[str]) -> list[str]:
        while len(", ".join(parts).encode()) > self.service.max_bytes // 2:
            parts = parts[:-1]
        return parts
