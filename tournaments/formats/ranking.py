"""Puts everybody in order, and says what separated each from the next."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from math import lcm

from tournaments.formats.scoring import Points, chips_above_par
from tournaments.formats.state import MatchState, Revision, TournamentState

Merits = Mapping[int, Fraction | int]
"""By player. More is better, and somebody who is not in it has 0."""


class Criterion(StrEnum):
    CONDUCT = "conduct"
    """The disqualified come last."""
    PRESENCE = "presence"
    """Somebody who was absent from every round that they were seated in comes next to last."""
    STAGE = "stage"
    """How far they got in a bracket."""
    LAST_TABLE = "last_table"
    """How they did at the last table that they reached there."""
    POINTS = "points"
    OPPONENTS = "opponents"
    NET = "net"
    HANDS_WON = "hands_won"
    LOT = "lot"


TIE_BREAKS = (Criterion.OPPONENTS, Criterion.NET, Criterion.HANDS_WON, Criterion.LOT)


@dataclass(frozen=True)
class Rank:
    player: int
    place: int
    merits: Mapping[Criterion, Fraction | int]
    ahead_on: Criterion | None
    """What puts them above the next player. Empty for the last."""


def ranked(
    state: TournamentState,
    points: Points,
    leading: Mapping[Criterion, Merits],
    by_points: bool,
    shares_deals: bool,
) -> list[Rank]:
    # Fractions are slow to add and compare, so points are counted in a part that divides them all.
    ruled = state.adjustments
    parts = lcm(*{each.denominator for each in (*points.values(), *ruled.values())})
    parts *= lcm(*range(1, max((len(each.results) for each in state.matches), default=0)))

    def in_parts(each: Fraction) -> int:
        return each.numerator * parts // each.denominator

    earned: dict[int, int] = defaultdict(int)
    for (_, player), each in points.items():
        earned[player] += in_parts(each)
    conduct = {player: int(player not in state.disqualified) for player in state.players}
    criteria = {Criterion.CONDUCT: conduct, Criterion.PRESENCE: _presence(state), **leading}
    if by_points:
        criteria[Criterion.POINTS] = earned | {p: earned[p] + in_parts(ruled[p]) for p in ruled}
    criteria |= _tie_breaks(state, points, earned)
    deciding = list(criteria)
    if shares_deals:  # bare chips and hands won would bring the luck of the cards back in
        criteria[Criterion.NET] = chips_above_par(state.rounds)
        deciding.remove(Criterion.HANDS_WON)

    merits = {p: {name: of.get(p, 0) for name, of in criteria.items()} for p in state.players}
    order = sorted(merits, key=lambda p: [merits[p][name] for name in deciding], reverse=True)
    in_points = cache(partial(Fraction, denominator=parts))
    ahead_on = {
        one: next((c for c in deciding if merits[one][c] != merits[other][c]), Criterion.LOT)
        for one, other in pairwise(order)
    }
    for name in (Criterion.POINTS, Criterion.OPPONENTS) if by_points else (Criterion.OPPONENTS,):
        for own in merits.values():
            own[name] = in_points(own[name])
    return [Rank(p, place, merits[p], ahead_on.get(p)) for place, p in enumerate(order, start=1)]


def _presence(state: TournamentState) -> Merits:
    played = (each for each in state.matches if each.is_finished and not each.is_walkover)
    results = [result for match in played for result in match.results]
    only_absent = {r.player for r in results} - {r.player for r in results if not r.absent}
    return {player: int(player not in only_absent) for player in state.players}


def _tie_breaks(
    state: TournamentState, points: Points, earned: Mapping[int, int]
) -> dict[Criterion, Merits]:
    """`earned` is in parts so small that any table's mean is a whole number of them."""
    opponents: dict[int, Fraction | int] = defaultdict(int)
    chips: dict[int, int] = defaultdict(int)
    hands: dict[int, int] = defaultdict(int)
    for match in state.matches:
        players = match.players
        at_the_table = sum(earned[player] for player in players)
        for result in match.results:
            player = result.player
            if player is None or (match.round, player) not in points:
                continue
            if result.absent:  # what the clock won for them must not pay
                chips[player] += min(0, result.chips)
                continue
            chips[player] += result.chips
            hands[player] += result.hands_won
            if len(players) > 1:  # a mean, or a larger table would be worth more
                opponents[player] += (at_the_table - earned[player]) // (len(players) - 1)
            elif state.revision is not Revision.FIRST:
                opponents[player] += _mean_of_the_others(
                    state.rounds[match.round - 1], player, earned
                )
    return dict(zip(TIE_BREAKS, (opponents, chips, hands, state.lots), strict=True))


def _mean_of_the_others(
    round_: Sequence[MatchState], player: int, earned: Mapping[int, int]
) -> Fraction:
    """For a player drawn with bots alone, who might as well have drawn any of these."""
    others = [earned[each] for match in round_ for each in match.players if each != player]
    return Fraction(sum(others), len(others) or 1)
