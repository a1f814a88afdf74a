"""Swiss seating: neighbours in the standings sit together, as far as other concerns allow."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from random import Random

from tournaments.formats.seating import Tables
from tournaments.formats.seating.annealing import anneal
from tournaments.formats.seating.costs import TOGETHER, Costs
from tournaments.formats.seating.draft import Draft
from tournaments.formats.seating.exact import cheapest_round, is_small

MIN_EFFORT = 26_000
EFFORT_PER_PLAYER = 150
TRIES_TO_KEEP_APART = 4


def seat_by_standing(
    ranked: Sequence[int],
    sizes: Sequence[int],
    earlier: Sequence[Tables],
    apart: Collection[tuple[int, int]],
    rng: Random,
) -> Tables:
    """Seat `ranked` (best first), with the leader's table first and any empty tables last.

    In order of importance: pairs in `apart` are kept apart, repeat meetings are fewest, the
    odd-sized table goes to those who have had it least, and tables are close in standing. These are
    costs and not hard rules, so every round can be seated.

    A field too large for the exact search is seated down the standings and then annealed. That can
    leave together a pair that could have been parted, if about half of all pairs are to be kept
    apart.
    """
    costs = Costs(ranked, [size for size in sizes if size], earlier, apart, by_standing=True)
    tables = sorted(_seat(costs, rng), key=min) if ranked else []
    shuffled = [[ranked[rank] for rank in rng.sample(table, len(table))] for table in tables]
    return shuffled + [[] for size in sizes if not size]


def _seat(costs: Costs, rng: Random) -> Tables:
    sizes, players = _down_the_standings(costs, rng), len(costs.turns)
    costs.spare_those_with_most_turns()
    if is_small(sizes):
        return cheapest_round(costs, sizes)
    # In a crowded field, minimizing repeats alone can keep one player at the odd-sized table in
    # every round.
    costs.turn_limit = sum(costs.turns) / players + 1
    draft, floor = Draft(costs), costs.floor(1)
    draft.add_round([[] for _ in sizes], sizes, list(range(players)))
    for _ in range(TRIES_TO_KEEP_APART):
        anneal(draft, floor, max(MIN_EFFORT, EFFORT_PER_PLAYER * players), rng)
        if draft.cost < TOGETHER:
            break
    return draft.rounds[0]


def _down_the_standings(costs: Costs, rng: Random) -> list[int]:
    """Order the sizes so that the odd-sized tables fall on the players who have had them least."""
    odd = [size for size in costs.sizes if size == costs.odd_size]
    usual = [size for size in costs.sizes if size != costs.odd_size]
    starts, chairs = list(accumulate(usual, initial=0)), sum(odd)
    place = min(
        rng.sample(range(len(starts)), len(starts)),
        key=lambda place: sum(costs.turns[starts[place] : starts[place] + chairs]),
    )
    return usual[:place] + odd + usual[place:]
