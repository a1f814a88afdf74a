"""Points. They are exact fractions, so equal scores are really equal."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction

from tournaments.formats.event import Meeting

Points = dict[tuple[int, int], Fraction]
"""By round and player, for the rounds that have been scored."""


def table_points(place: int, all_places: Sequence[int], absent: bool) -> Fraction:
    """The share of the opponents that a player finished above; a tie counts half."""
    if absent:
        return Fraction(0)
    beaten = sum(other > place for other in all_places)
    level = all_places.count(place) - 1
    return Fraction(2 * beaten + level, 2 * (len(all_places) - 1))


def points_by_place(meetings: Iterable[Meeting]) -> Points:
    points = Points()
    for meeting in meetings:
        if meeting.is_finished and not meeting.is_walkover:
            places = [result.place for result in meeting.results]
            for result in meeting.results:
                if result.player is not None:
                    earned = table_points(result.place, places, result.absent)
                    points[meeting.round, result.player] = earned
    return points


def points_by_deal(round_: Sequence[Meeting]) -> Points:
    """On each deal, the share of those with the same cards who won fewer chips; a tie is half."""
    points = Points()
    if not all(meeting.is_finished for meeting in round_):
        return points
    for same_chair in zip(*(meeting.results for meeting in round_), strict=True):
        deals = [sorted(each) for each in zip(*(r.deals for r in same_chair), strict=True)]
        for result in same_chair:
            if result.player is not None:
                halves = sum(
                    bisect_left(everybody, own) + bisect_right(everybody, own) - 1
                    for own, everybody in zip(result.deals, deals, strict=True)
                )
                earned = Fraction(0 if result.absent else halves, 2 * (len(round_) - 1))
                points[round_[0].round, result.player] = earned
    return points
