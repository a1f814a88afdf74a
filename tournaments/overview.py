"""What a tournament's page shows, on the site and in the admin."""

from typing import Any

from django.db.models import Count, Prefetch, QuerySet

from tournaments.formats.prizes import split_prizes
from tournaments.models import Placing, Tournament
from tournaments.standings import standings


def listed() -> QuerySet[Tournament]:
    return Tournament.objects.annotate(players=Count("entries"))


def on_the_calendar() -> QuerySet[Tournament]:
    """Those playing now, then those to come."""
    live = [Tournament.Status.RUNNING, Tournament.Status.SCHEDULED]
    return listed().filter(status__in=live).order_by("status", "starts_at")


def past() -> QuerySet[Tournament]:
    return listed().exclude(ended_at=None).order_by("-ended_at")


def overview(tournament: Tournament) -> dict[str, Any]:
    rows = standings(tournament)
    latest = tournament.rounds.order_by("number").last()
    numbers = range(1, latest.number + 1 if latest else 1)
    placings = Prefetch("placings", Placing.objects.select_related("entry__player"))
    pool = sum(row.entry.paid for row in rows) + tournament.added_prize
    paid_places = range(1, min(len(tournament.shares), max(len(rows), 1)) + 1)
    return {
        "tournament": tournament,
        "round": latest,
        "round_numbers": numbers,
        "rows": [(row, [row.score_in(number) for number in numbers]) for row in rows],
        "rulings": [(row.entry, ruling) for row in rows for ruling in row.rulings],
        "matches": latest
        and latest.matches.select_related("table").prefetch_related(placings).order_by("number"),
        "pool": pool,
        "prizes": split_prizes(pool, tournament.shares, paid_places),
    }
