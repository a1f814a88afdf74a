"""All that tournaments hear from tables."""

from tournaments import tasks
from tournaments.models import Match


def table_stopped(table_id: int, **_signal: object) -> None:
    for match in Match.objects.filter(table=table_id).select_related("round"):
        tasks.advance.delay(match.round.tournament_id)
