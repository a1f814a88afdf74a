"""A member's rating over time."""

from accounts.models import Player
from gorbclub.profile_chart import Point
from tournaments.models import RatingChange


def rating_over_time(player: Player) -> list[Point]:
    """What they came to their first rated tournament with, and then a point for each."""
    changes = RatingChange.objects.filter(entry__player=player)
    rows = changes.order_by("entry__tournament__ended_at", "entry__tournament").values_list(
        "entry__tournament__starts_at", "entry__tournament__ended_at", "mu_before", "mu"
    )
    points: list[Point] = []
    for started_at, ended_at, before, after in rows:
        assert ended_at is not None
        if not points:
            points.append(Point(started_at, round(before)))
        points.append(Point(ended_at, round(after)))
    return points
