"""Reminding players before a tournament: once, wherever its start is moved, and never after it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tournaments import notices
from tournaments.locking import locked
from tournaments.models import Alarm, Tournament

AHEAD = timedelta(hours=1)


def due_alarms() -> QuerySet[Alarm]:
    return Alarm.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


def set_alarm(tournament: Tournament) -> None:
    """For whoever has saved what may be a new start: an organizer, a series or an outage."""
    now = timezone.now()
    if not tournament.is_scheduled:
        return
    times = tournament.starts_at, tournament.check_in_at
    alarm = Alarm.objects.filter(pk=tournament.pk).first()
    if alarm is None:
        alarm = Alarm(pk=tournament.pk)
    elif (alarm.starts_at, alarm.check_in_at) == times:
        return
    elif abs(tournament.starts_at - alarm.starts_at) >= notices.SLIGHT_MOVE:
        notices.moved(tournament)
    alarm.starts_at, alarm.check_in_at = times
    # What has rung rings again only if its time has gone back into the future.
    alarm.has_reminded &= alarm.starts_at - AHEAD <= now
    alarm.has_called_to_check_in &= tournament.is_checking_in
    _wind(alarm)


def send_reminders(tournament_id: int) -> None:
    """For the sweep. It goes by what is stored, so a late or doubled call does no harm."""
    with locked(tournament_id) as tournament:
        alarm, now = tournament.alarm, timezone.now()
        if not tournament.is_scheduled or tournament.starts_at <= now:
            due_alarms().filter(pk=alarm.pk).update(due_at=None)
            return
        called = []
        if tournament.is_checking_in and not alarm.has_called_to_check_in:
            called = notices.check_in_open(tournament)
            alarm.has_called_to_check_in = True
        if alarm.starts_at - AHEAD <= now and not alarm.has_reminded:
            notices.starting_soon(tournament, besides=called)
            alarm.has_reminded = True
        _wind(alarm)


def _wind(alarm: Alarm) -> None:
    to_come = (
        None if alarm.has_reminded else alarm.starts_at - AHEAD,
        None if alarm.has_called_to_check_in else alarm.check_in_at,
    )
    alarm.due_at = min(filter(None, to_come), default=None)
    alarm.save()
