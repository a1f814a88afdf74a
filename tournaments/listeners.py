"""All that tournaments hear from tables and from the club's settings."""

from accounts.models import Club
from tournaments import tasks
from tournaments.models import Match
from tournaments.schedule import recurring


def table_stopped(table_id: int, **_signal: object) -> None:
    for match in Match.objects.filter(table=table_id).select_related("round"):
        tasks.advance.delay(match.round.tournament_id)


def club_saved(instance: Club, **_signal: object) -> None:
    recurring.notice_zone(instance.time_zone)
