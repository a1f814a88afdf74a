"""A tournament of bots, played through the real services on a clock that jumps to each deadline."""

from datetime import UTC, datetime
from typing import Any

import time_machine
from django.db.models import Min, Prefetch
from django.utils import timezone

from games import chance, deadlines
from games.models import Table
from tournaments import entries, progress, scheduling
from tournaments.models import Match, Placing, Tournament
from tournaments.standings import standings

EPOCH = datetime(2030, 1, 4, 19, tzinfo=UTC)


def play(players: int, seed: int, **terms: Any) -> Tournament:
    """The same seed, on an empty database, plays the very same cards."""
    with chance.seeded(seed), time_machine.travel(EPOCH, tick=False) as clock:
        tournament = scheduling.schedule(Tournament(name="Simulation", starts_at=EPOCH, **terms))
        entries.set_bots(tournament.pk, "random", players // 2)
        entries.set_bots(tournament.pk, "greedy", players - players // 2)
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


def report(tournament: Tournament) -> dict[str, Any]:
    """Who sat where, shoot-outs aside, and the standings."""
    rounds: list[list[list[str]]] = [[] for _ in range(tournament.round_number)]
    matches = Match.objects.filter(round__tournament=tournament, is_shootout=False)
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    for match in matches.select_related("round").prefetch_related(placings).order_by("number"):
        rounds[match.round.number - 1].append([each.player.name for each in match.placings.all()])
    rows = [{"place": row.place, "player": row.entry.player.name} for row in standings(tournament)]
    return {"rounds": rounds, "standings": rows}


def _next_deadline() -> datetime | None:
    soonest = (model.objects.aggregate(at=Min("due_at"))["at"] for model in (Table, Tournament))
    return min(filter(None, soonest), default=None)
