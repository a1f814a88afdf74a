"""An organizer's services for seasons. Each writes its audit entry in the same transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import changes
from accounts.models import AuditEntry, Club, Member
from accounts.zones import club_today, club_zone
from core.db import bulk
from core.errors import Refusal
from tournaments.audit import MAX_DETAIL_LENGTH
from tournaments.formats.number_lists import write_numbers
from tournaments.models import FinalRow, Season
from tournaments.seasons import leaderboards

SCORING = ["place_points", "attendance_points", "best_of"]
SETTINGS = ["name", "first_day", "last_day", *SCORING]


def save(season: Season, by: Member) -> Season:
    """Add a season, or change one that is still open."""
    with _calendar_locked():
        before = _still_open(season.pk) if season.pk else None
        if objection := season.objection():
            raise Refusal("cannot_work", objection)
        season.save()
        best = f", {season.best_of}" if season.best_of else ""
        detail = f"{season.name}: {season.first_day} – {season.last_day}{best}"
        if season.place_points or season.attendance_points:
            detail += f"; {season.place_points} + {write_numbers([season.attendance_points])}"
        action = AuditEntry.Action.SEASON
        edit = changes.between(before, season, SETTINGS) if before else ""
        AuditEntry.objects.create(
            organizer=by, action=action, detail=detail[:MAX_DETAIL_LENGTH], changes=edit
        )
    return season


def delete(season_id: int, by: Member) -> None:
    """Delete an open season that was added by mistake. Its tournaments are untouched."""
    with _calendar_locked():
        season = _still_open(season_id)
        season.delete()
        action = AuditEntry.Action.SEASON_DELETED
        AuditEntry.objects.create(organizer=by, action=action, detail=season.name)


def close(season_id: int, by: Member) -> None:
    """Store the final leaderboard. A season closed early ends today, and frees its later days."""
    # Compute it first with no lock, since on SQLite every move would wait for it.
    season = _still_open(season_id)
    basis, final = leaderboards.basis_of(season), _final_rows(season)
    with _calendar_locked():
        season = _still_open(season_id)
        _check_can_close(season)
        is_current = leaderboards.basis_of(season) == basis
        rows, season.final_tournaments = final if is_current else _final_rows(season)
        bulk.insert(rows)
        season.closed_at, season.last_day = timezone.now(), min(season.last_day, club_today())
        season.save()
        action = AuditEntry.Action.SEASON_CLOSED
        AuditEntry.objects.create(organizer=by, action=action, detail=season.name)


def count_again(season_id: int) -> None:
    """Store a closed season's leaderboard afresh, after past events were added or changed."""
    season = Season.objects.get(pk=season_id)
    season.closed_at = None  # only in memory, so that the leaderboard is computed
    basis, final = leaderboards.basis_of(season), _final_rows(season)
    with _calendar_locked():
        rows, count = final if leaderboards.basis_of(season) == basis else _final_rows(season)
        season.final_rows.all().delete()
        bulk.insert(rows)
        Season.objects.filter(pk=season_id).update(final_tournaments=count)


def _final_rows(season: Season) -> tuple[list[FinalRow], int]:
    leaderboard = leaderboards.leaderboard_of(season)
    return [leaderboards.to_final_row(season, row) for row in leaderboard], leaderboard.tournaments


def _check_can_close(season: Season) -> None:
    if season.first_day > club_today():
        raise Refusal("not_begun", _("This season has not begun."))
    tomorrow = datetime.combine(club_today() + timedelta(days=1), time(), club_zone())
    unfinished = season.tournaments().filter(ended_at=None, starts_at__lt=tomorrow)
    if waiting := unfinished.order_by("starts_at").first():
        message = _(
            "“%(name)s” counts for this season and has not finished. Wait for it, or cancel it."
        )
        raise Refusal("events_to_come", message % {"name": waiting.name})


def lock_calendar() -> None:
    """Lock the club's row, or two seasons saved at once could each find the same days free."""
    Club.objects.select_for_update(no_key=True).get_or_create(pk=1)


@contextmanager
def _calendar_locked() -> Iterator[None]:
    with transaction.atomic():
        lock_calendar()
        yield


def _still_open(season_id: int) -> Season:
    season = Season.objects.filter(pk=season_id).first()
    if season is None:
        raise Refusal("no_such_season", _("This season has been deleted."))
    if season.closed_at:
        raise Refusal("season_closed", _("This season is closed, and can no longer be changed."))
    return season
