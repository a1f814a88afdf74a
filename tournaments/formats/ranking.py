"""Ranks the players, and records which criterion separated each from the next.

To add a tie-break:

1. Add a member to `Criterion`, and put it in `TIE_BREAKS` at its rank, before the lot.
2. Compute it in `_tie_breaks`, and return it in the same position. More must be better. Decide how
   it treats shared places, duplicate (see `ranked`) and a void table, where everybody present is
   first. A new figure from the tables needs a field on `state.Result`, which `results/snapshots.py`
   fills and `rulings/overlay.py` corrects.
3. Protect finished tournaments. Their standings are computed afresh too, so the new rule would move
   their places and prizes. Add a `state.Revision`, whose docstring describes the migration, and in
   `ranked` remove the tie-break from `deciding` for earlier revisions. Pages should show it only
   for a tournament whose `ranking_revision` uses it.
4. Show it. `Reason` in `pages/standings_table.py` words "ahead on", and the template
   `tournaments/standings_rows.html` lists the figures. `TieBreaksSerializer` in `api/standings.py`
   has a field for each (then regenerate `docs/openapi.yaml`). The standings in
   `gorbclub/desk/spreadsheets/exports.py` have a column for each.
5. State the rule wherever the others are stated: the templates `tournaments/terms.html` and
   `site/rules.html`, the `summary` in `duplicate.py`, the manual in both languages, and the
   changelog. Test it in `tests/tournaments/formats/test_ranking.py`. The tests in
   `tests/tournaments/results/` and `tests/released/` check steps 3 to 5.
"""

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
"""Each player's value for one criterion. More is better, and a missing player has 0."""


class Criterion(StrEnum):
    """What players can be ranked by. The values are public: the API shows them."""

    CONDUCT = "conduct"
    """Disqualified players come last."""
    PRESENCE = "presence"
    """Players who were absent from every round that they were seated in come next to last."""
    STAGE = "stage"
    """How far the player got in a bracket."""
    LAST_TABLE = "last_table"
    """How the player did at the last bracket table that they reached."""
    POINTS = "points"
    OPPONENTS = "opponents"
    """The mean total points of the player's opponents at each table, summed over the rounds."""
    NET = "net"
    """Chips won less chips lost. In duplicate, chips against par."""
    HANDS_WON = "hands_won"
    LOT = "lot"
    """A random number drawn on entry, which separates any two players."""


TIE_BREAKS = (Criterion.OPPONENTS, Criterion.NET, Criterion.HANDS_WON, Criterion.LOT)
"""In the order that they are applied."""


@dataclass(frozen=True)
class Rank:
    player: int
    place: int
    merits: Mapping[Criterion, Fraction | int]
    ahead_on: Criterion | None
    """The criterion that puts this player above the next. It is None for the last player."""


def ranked(
    state: TournamentState,
    points: Points,
    leading: Mapping[Criterion, Merits],
    by_points: bool,
    shares_deals: bool,
) -> list[Rank]:
    """Return everybody's rank, best first.

    Players are compared on conduct, on presence, on the format's `leading` criteria, on points if
    `by_points`, and then on `TIE_BREAKS`.
    """
    # Fractions are slow to add and compare, so points are counted as whole numbers of a common
    # denominator, `parts`.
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
    # Every criterion is reported in `Rank.merits`, but only these decide the order.
    deciding = list(criteria)
    if shares_deals:  # raw chips and hands won would bring back the luck of the cards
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
    """Return every player's value for each of `TIE_BREAKS`.

    `earned` is points in parts so small that any table's mean is a whole number of them.
    """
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
            if result.absent:  # chips won by automatic moves must not help an absent player
                chips[player] += min(0, result.chips)
                continue
            chips[player] += result.chips
            hands[player] += result.hands_won
            if len(players) > 1:  # the mean, since a sum would favour larger tables
                opponents[player] += (at_the_table - earned[player]) // (len(players) - 1)
            elif state.revision is not Revision.FIRST:
                opponents[player] += _mean_of_the_others(
                    state.rounds[match.round - 1], player, earned
                )
    return dict(zip(TIE_BREAKS, (opponents, chips, hands, state.lots), strict=True))


def _mean_of_the_others(
    round_: Sequence[MatchState], player: int, earned: Mapping[int, int]
) -> Fraction:
    """Return the mean points of the rest of the round, for a player who met only bots."""
    others = [earned[each] for match in round_ for each in match.players if each != player]
    return Fraction(sum(others), len(others) or 1)
