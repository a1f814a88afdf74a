"""Points at a table. They are exact fractions, so equal scores are really equal."""

from collections.abc import Sequence
from fractions import Fraction


def table_points(place: int, all_places: Sequence[int], absent: bool) -> Fraction:
    """The share of the opponents that a player finished above; a tie counts half."""
    if absent:
        return Fraction(0)
    beaten = sum(other > place for other in all_places)
    level = all_places.count(place) - 1
    return Fraction(2 * beaten + level, 2 * (len(all_places) - 1))
