"""Keeps a series' next tournaments on the calendar. A series is locked before its tournaments."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from datetime import date
from itertools import islice
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.changes import between
from accounts.models import Club, Member
from core.errors import Refusal
from tournaments import organizer_actions
from tournaments.audit import Action, record
from tournaments.locking import locked, save_and_publish
from tournaments.models import Series, Tournament
from tournaments.models.series import settings_of
from tournaments.schedule import scheduling

DATES_AHEAD = 2


class Unchanged(NamedTuple):
    """A tournament that could not follow a change to its series, with the reason."""

    tournament: Tournament
    reason: str


def series_from(first: Tournament, repeat: str, last_date: date | None) -> Series:
    """Return an unsaved series with the time and settings of `first`."""
    zone = Club.get().time_zone
    start = first.starts_at.astimezone(ZoneInfo(zone))
    return Series(
        **settings_of(first),
        repeat=repeat,
        first_date=start.date(),
        local_time=start.time(),
        last_date=last_date,
        time_zone=zone,
    )


def can_recur(tournament: Tournament) -> bool:
    return tournament.is_scheduled and not tournament.series_id


def make_recurring(tournament_id: int, repeat: str, last_date: date | None = None) -> Series:
    """Make the tournament the first of a series, at its hour and with its settings."""
    with locked(tournament_id) as first:
        if not can_recur(first):
            raise Refusal("too_late", _("Some of those settings can no longer be changed."))
        series = series_from(first, repeat, last_date)
        scheduling.check(series)
        series.save()
        first.series, first.series_date = series, series.first_date
        save_and_publish(first)
        _fill_calendar(series)
        return series


def due_series() -> QuerySet[Series]:
    return Series.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


def extend_series(series_id: int) -> None:
    """Schedule the next dates, and follow a change of the club's time zone.

    The sweep calls it. It works from what is stored, so a late or repeated call does no harm.
    """
    with _changing(series_id) as (series, before):
        if series.time_zone != before.time_zone:
            for tournament in _lock_upcoming(series):
                _retime(tournament, series, before)


def mark_due_for_zone(zone: str) -> None:
    """Have the sweep move every series to the same hour of the club's new zone."""
    Series.objects.exclude(due_at=None).exclude(time_zone=zone).update(due_at=timezone.now())


def amend(series_id: int, changes: Mapping[str, Any], by: Member) -> list[Unchanged]:
    """Change a series, and whatever can still be changed in its upcoming tournaments."""
    with _changing(series_id) as (series, before):
        if series.is_stopped:
            raise Refusal("stopped", _("This series has been stopped."))
        for name, value in changes.items():
            setattr(series, name, value)
        scheduling.check(series)
        if series.is_stopped:
            record(series, by, Action.TOURNAMENT, _("Stop the series"))
        elif changes:
            record(series, by, Action.TOURNAMENT, changes=between(before, series, changes))
        settings = {name: value for name, value in settings_of(series).items() if name in changes}
        unchanged = []
        for tournament in _lock_upcoming(series):
            assert tournament.series_date is not None
            if series.falls_on(tournament.series_date):
                reasons = [
                    *_retime(tournament, series, before),
                    *_apply_settings(tournament, settings),
                ]
            else:
                reasons = _drop(tournament, by)
            unchanged += [Unchanged(tournament, reason) for reason in reasons]
        return unchanged


def stop(series_id: int, by: Member) -> list[Unchanged]:
    return amend(series_id, {"is_stopped": True}, by)


def upcoming_tournaments(series: Series) -> QuerySet[Tournament]:
    return series.events.filter(status=Tournament.Status.SCHEDULED, starts_at__gt=timezone.now())


@contextmanager
def _changing(series_id: int) -> Iterator[tuple[Series, Series]]:
    """Lock the series, and afterwards fill its calendar and save it.

    It yields the series in the club's present time zone, and a copy as it was stored.
    """
    with transaction.atomic():
        series = Series.objects.select_for_update(no_key=True).get(pk=series_id)
        before = copy(series)
        series.time_zone = Club.get().time_zone
        yield series, before
        _fill_calendar(series)


def _lock_upcoming(series: Series) -> list[Tournament]:
    return list(upcoming_tournaments(series).select_for_update(no_key=True).order_by("pk"))


def _fill_calendar(series: Series) -> None:
    """Schedule the next dates. Any missed in an outage are skipped, as nobody could join them."""
    dates = list(islice(series.dates_after(timezone.now()), DATES_AHEAD))
    taken = set(series.events.filter(series_date__in=dates).values_list("series_date", flat=True))
    for day in dates:
        if day not in taken:
            own = {"series": series, "series_date": day, "starts_at": series.start_on(day)}
            scheduling.schedule(Tournament(**settings_of(series), **own))
    series.due_at = series.start_on(dates[0]) if dates else None
    series.save()


def _retime(tournament: Tournament, series: Series, before: Series) -> list[str]:
    assert tournament.series_date is not None
    old, new = before.start_on(tournament.series_date), series.start_on(tournament.series_date)
    if new in (old, tournament.starts_at):
        return []
    if tournament.starts_at != old:
        return [_("It was moved on its own, so it keeps its time.")]
    if new <= timezone.now():
        return [_("The new time has already passed that day, so it keeps the old one.")]
    scheduling.amend(tournament.pk, {"starts_at": new})
    return []


def _apply_settings(tournament: Tournament, settings: Mapping[str, Any]) -> list[str]:
    changes = {
        name: value for name, value in settings.items() if getattr(tournament, name) != value
    }
    reasons = []
    if "buy_in" in scheduling.fixed_settings(tournament) & changes.keys():
        del changes["buy_in"]
        reasons.append(_("Somebody has paid the buy-in, so that stays as it was."))
    if (most := changes.get("max_players")) and tournament.entries.count() > most:
        del changes["max_players"]
        reasons.append(_("More have joined than the new limit, so the limit stays as it was."))
    if "programs_allowed" in changes and tournament.shuts_out_entrants(changes["programs_allowed"]):
        del changes["programs_allowed"]
        reasons.append(_("Members' bots have joined, so it stays open to them."))
    try:
        if changes:
            scheduling.amend(tournament.pk, changes)
    except Refusal as refusal:  # the new settings clash with some of its own
        reasons.append(_("It keeps its old settings. %(reason)s") % {"reason": refusal.message})
    return reasons


def _drop(tournament: Tournament, by: Member) -> list[str]:
    if tournament.entries.exists():
        return [_("Players have joined, so it stays on the calendar unless you cancel it.")]
    organizer_actions.cancel(tournament.pk, _("The schedule has changed"), by)
    # Free the date, in case the series' rule is changed back to it.
    Tournament.objects.filter(pk=tournament.pk).update(series_date=None)
    return []
