"""Tournaments as iCalendar. Times are in UTC, which no clock change can move."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration

from accounts.models import Club
from tournaments.models import Tournament

KEPT = timedelta(days=90)
MOST = 500
REFRESH_HOURS = 1
SHORTEST = timedelta(minutes=5)

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def with_headcounts() -> QuerySet[Any]:
    return Tournament.objects.annotate(headcount=Count("entries"))


def event_file(tournament: Any, site: str) -> bytes:
    """`tournament` comes from `with_headcounts`, and `site` is the start of every link."""
    return bytes(_calendar([tournament], site).to_ical())


def feed(club: Club, site: str) -> bytes:
    """Cancelled events stay in it, since some apps never drop one that merely vanishes."""
    shown = with_headcounts().filter(Q(ended_at=None) | Q(starts_at__gt=timezone.now() - KEPT))
    calendar = _calendar(shown.order_by("-starts_at", "pk")[:MOST], site)
    for name in ("name", "x-wr-calname"):
        calendar.add(name, _as_text(club.name))
    refresh = vDuration(timedelta(hours=REFRESH_HOURS))
    calendar.add("refresh-interval", refresh, parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", f"PT{REFRESH_HOURS}H")
    return bytes(calendar.to_ical())


def _calendar(tournaments: Iterable[Any], site: str) -> Calendar:
    """It has no METHOD, which would make it a scheduling message that needs an ORGANIZER."""
    calendar = Calendar()
    calendar.add("prodid", "-//gorbclub//Tournaments//EN")
    calendar.add("version", "2.0")
    for tournament in tournaments:
        calendar.add_component(_event(tournament, tournament.headcount, site))
    if not calendar.subcomponents:
        calendar.add_component(_utc())
    return calendar


def _utc() -> Timezone:
    """RFC 5545 asks for at least one component, and this one shows nothing."""
    rule = TimezoneStandard()
    rule.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001  (it must be a local time)
    rule.add("tzoffsetfrom", timedelta())
    rule.add("tzoffsetto", timedelta())
    zone = Timezone()
    zone.add("tzid", "Etc/UTC")
    zone.add_component(rule)
    return zone


def _event(tournament: Tournament, headcount: int, site: str) -> Event:
    url = site + tournament.get_absolute_url()
    is_cancelled = tournament.status == Tournament.Status.CANCELLED
    # In the title too, since some apps ignore the status.
    title = _("Cancelled: %(name)s") if is_cancelled else "%(name)s"
    event = Event()
    event.add("uid", str(_uid(tournament)))
    # It grows with every change, so also with a new start, and with the entries that move the end.
    event.add("sequence", tournament.version)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", tournament.starts_at.astimezone(UTC))
    event.add("dtend", _end(tournament, headcount))
    event.add("summary", _as_text(title % {"name": tournament.name}))
    event.add("description", _as_text("\n\n".join(filter(None, [*_notes(tournament), url]))))
    event.add("status", "CANCELLED" if is_cancelled else "CONFIRMED")
    event.add("url", url)
    return event


def _uid(tournament: Tournament) -> UUID:
    """The same at whatever address the club is reached, and unlike any other club's."""
    digest = hashlib.sha256(f"calendar:{tournament.pk}:{tournament.lot_seed}".encode()).digest()
    return UUID(bytes=digest[:16], version=4)


def _end(tournament: Tournament, headcount: int) -> datetime:
    start = tournament.starts_at.astimezone(UTC)
    if tournament.status == Tournament.Status.FINISHED and tournament.ended_at:
        length = tournament.ended_at - start
    else:
        length = tournament.estimated_length(max(headcount, tournament.min_players))
    return start + max(1, round(length / SHORTEST)) * SHORTEST


def _notes(tournament: Tournament) -> list[str]:
    if tournament.ended_at:
        return [tournament.cancel_reason, tournament.description]
    notes = [tournament.description, _("The end time is an estimate.")]
    if minutes := tournament.check_in_minutes:
        notes.insert(
            1, _("Check-in opens %(minutes)d min before the start.") % {"minutes": minutes}
        )
    return notes


def _as_text(text: str) -> str:
    return _CONTROLS.sub("", text)
