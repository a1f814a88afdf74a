"""A member's rating over time."""

from accounts.models import Player
from gorbclub.web.profiles.chart import Point
from tournaments.models import RatingChange


def rating_over_time(player: Player) -> list[Point]:
    """What they came to their first rated tournament with, and then a point for each."""
    changes = RatingChange.objects.filter(entry__player=player)
    rows = changes.order_by("entry__tournament__ended_at", "entry__tournament").values_list(
        "entry__tournament__starts_at", "mu_before", "entry__tournament__ended_at", "mu"
    )
    after = [Point(ended_at, round(mu)) for _, _, ended_at, mu in rows if ended_at]
    if not after:
        return []
    starts_at, mu_before, _, _ = rows[0]
    return [Point(starts_at, round(mu_before)), *after]
