"""Computes points. They are exact fractions, so equal scores compare as equal."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from tournaments.formats.state import MatchState

Points = dict[tuple[int, int], Fraction]
"""Keyed by round number and player, for the rounds that have been scored."""

_share = lru_cache(Fraction)


def table_points(place: int, all_places: Sequence[int], absent: bool) -> Fraction:
    """Return the share of their opponents that a player finished above. A tie counts half."""
    if absent:
        return Fraction(0)
    beaten = sum(other > place for other in all_places)
    level = all_places.count(place) - 1
    return _share(2 * beaten + level, 2 * (len(all_places) - 1))


def points_by_place(matches: Iterable[MatchState]) -> Points:
    points = Points()
    for match in matches:
        if match.is_finished and not match.is_walkover:
            places = [result.place for result in match.results]
            for result in match.results:
                if result.player is not None:
                    earned = table_points(result.place, places, result.absent)
                    points[match.round, result.player] = earned
    return points


def points_by_deal(round_: Sequence[MatchState]) -> Points:
    """Score a duplicate round.

    On each deal a player scores the share of those with the same cards who won fewer chips, and a
    tie counts half. A voided table is compared with nobody, and scores half on every deal.
    """
    points = Points()
    if not all(match.is_finished for match in round_):
        return points
    compared = [match for match in round_ if not match.is_void]
    for chair in range(len(round_[0].results) if round_ else 0):
        same_cards = zip(*(match.results[chair].deals for match in compared), strict=True)
        deals = [sorted(each) for each in same_cards]
        for match in round_:
            result = match.results[chair]
            earned = Fraction(len(result.deals), 2)
            if len(compared) > 1 and not match.is_void:
                halves = sum(
                    bisect_left(everybody, own) + bisect_right(everybody, own) - 1
                    for own, everybody in zip(result.deals, deals, strict=True)
                )
                earned = Fraction(halves, 2 * (len(compared) - 1))
            if result.player is not None:
                points[match.round, result.player] = Fraction(0) if result.absent else earned
    return points


def chips_above_par(rounds: Iterable[Sequence[MatchState]]) -> dict[int, int]:
    """Return each player's chips less the mean of all who held the same cards, rounded."""
    above: dict[int, Fraction] = defaultdict(Fraction)
    for round_ in rounds:
        if not all(match.is_finished for match in round_):
            continue
        compared = (match.results for match in round_ if not match.is_void)
        for same_cards in zip(*compared, strict=True):
            par = Fraction(sum(sum(result.deals) for result in same_cards), len(same_cards))
            for result in same_cards:
                lead = sum(result.deals) - par
                # Chips won by automatic moves must not help an absent player.
                if result.player is not None and not (result.absent and lead > 0):
                    above[result.player] += lead
    return {player: round(chips) for player, chips in above.items()}
