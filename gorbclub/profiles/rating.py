"""A member's rating over time."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from gorbclub.profiles.chart import Point
from realtime import prepared
from tournaments.models import RatingChange


def rating_over_time(player: Player) -> list[Point]:
    """What they came to their first rated tournament with, and then a point for each."""
    changes = _changes(player.pk)
    if not changes:
        return []
    *_, first_entry = changes[0]
    return [Point(row[0], round(row[1])) for row in [*_before(first_entry), *changes]]


@prepared.Query
def _changes(player: int) -> QuerySet[RatingChange, Any]:
    changes = RatingChange.objects.filter(entry__player=player)
    in_order = changes.order_by("entry__tournament__ended_at", "entry__tournament")
    return in_order.values_list("entry__tournament__ended_at", "mu", "entry")


@prepared.Query
def _before(entry: int) -> QuerySet[RatingChange, Any]:
    change = RatingChange.objects.filter(entry=entry)
    return change.values_list("entry__tournament__starts_at", "mu_before")
