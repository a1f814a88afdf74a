"""What a tournament's page shows, on the site and in the admin."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Prefetch, QuerySet

from accounts.models import Member
from tournaments.models import Placing, Tournament
from tournaments.standings import standings

USUAL_LENGTH = timedelta(hours=2)


def listed() -> QuerySet[Tournament]:
    return Tournament.objects.annotate(players=Count("entries"))


def on_the_calendar() -> QuerySet[Tournament]:
    """Those playing now, then those to come."""
    live = [Tournament.Status.RUNNING, Tournament.Status.SCHEDULED]
    return listed().filter(status__in=live).order_by("status", "starts_at")


def past() -> QuerySet[Tournament]:
    return listed().exclude(ended_at=None).order_by("-ended_at")


def entered_by(member: Member | None) -> set[int]:
    """The tournaments yet to end that the member is in."""
    if member is None:
        return set()
    entries = member.player.entries.filter(tournament__ended_at=None, withdrawn_at=None)
    return set(entries.values_list("tournament", flat=True))


def clash(tournament: Tournament, member: Member | None) -> Tournament | None:
    """Another of the member's tournaments that may be playing at the same time as this one."""
    near = (tournament.starts_at - USUAL_LENGTH, tournament.starts_at + USUAL_LENGTH)
    others = entered_by(member) - {tournament.pk}
    return Tournament.objects.filter(pk__in=others, starts_at__range=near).first()


def overview(tournament: Tournament) -> dict[str, Any]:
    rows = standings(tournament)
    latest = tournament.rounds.order_by("number").last()
    numbers = range(1, latest.number + 1 if latest else 1)
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    pool = sum(row.entry.paid for row in rows) + tournament.added_prize
    return {
        "tournament": tournament,
        "round": latest,
        "round_numbers": numbers,
        "rows": [(row, [row.score_in(number) for number in numbers]) for row in rows],
        "rulings": [(row.entry, ruling) for row in rows for ruling in row.rulings],
        "matches": latest
        and latest.matches.select_related("table").prefetch_related(placings).order_by("number"),
        "pool": pool,
        "prizes": tournament.prizes(pool, max(len(rows), 1)),
    }
