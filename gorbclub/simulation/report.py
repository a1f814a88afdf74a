"""What a simulation prints of its tournament."""

from typing import Any

from django.db.models import Prefetch

from tournaments.models import Match, Placing, Tournament
from tournaments.results.standings import standings


def build(tournament: Tournament) -> dict[str, Any]:
    """Return who sat where in each round, without shoot-outs, and the standings."""
    rounds: list[list[list[str]]] = [[] for _ in range(tournament.round_number)]
    matches = Match.objects.filter(round__tournament=tournament, is_shootout=False)
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    for match in matches.select_related("round").prefetch_related(placings).order_by("number"):
        rounds[match.round.number - 1].append([each.player.name for each in match.placings.all()])
    rows = [{"place": row.place, "player": row.entry.player.name} for row in standings(tournament)]
    return {"rounds": rounds, "standings": rows}


def as_text(report: dict[str, Any]) -> str:
    lines = []
    for number, tables in enumerate(report["rounds"], start=1):
        lines += [f"Round {number}", *(f"  {', '.join(names)}" for names in tables)]
    if not lines:
        lines.append("Too few players: the tournament was cancelled.")
    lines += ["Standings", *(f"{row['place']:4}  {row['player']}" for row in report["standings"])]
    return "\n".join(lines)
