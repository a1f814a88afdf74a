"""A tournament of bots in which nothing goes wrong, on a clock that jumps to each deadline."""

from datetime import datetime
from typing import Any

import time_machine
from django.db.models import Min
from django.utils import timezone

from games import chance
from games.engine import deadlines
from games.models import Table
from gorbclub.simulation.timeline import EPOCH
from tournaments.entries import registration
from tournaments.models import Tournament
from tournaments.rounds import progress
from tournaments.schedule import scheduling


def play(players: int, seed: int, **settings: Any) -> Tournament:
    """Play one tournament. On an empty database, the same seed gives the same cards."""
    with chance.seeded(seed), time_machine.travel(EPOCH, tick=False) as clock:
        tournament = scheduling.schedule(Tournament(name="Simulation", starts_at=EPOCH, **settings))
        registration.set_bots(tournament.pk, "random", players // 2)
        registration.set_bots(tournament.pk, "greedy", players - players // 2)
        while due_at := _next_deadline():
            clock.move_to(max(due_at, timezone.now()))
            for table_id in list(
                deadlines.due_tables().order_by("pk").values_list("pk", flat=True)
            ):
                deadlines.meet_deadline(table_id)
            if progress.due_tournaments().exists():
                progress.advance(tournament.pk)
    tournament.refresh_from_db()
    return tournament


def _next_deadline() -> datetime | None:
    soonest = (model.objects.aggregate(at=Min("due_at"))["at"] for model in (Table, Tournament))
    return min(filter(None, soonest), default=None)
