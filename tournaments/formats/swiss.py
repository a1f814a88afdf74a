"""Swiss seating: neighbours in the standings sit together, with as few repeat meetings as found."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, permutations
from random import Random

from tournaments.formats.seating import table_sizes

Tables = list[list[int]]

REACH = 6
"""How many tables away from their standing a swap may take a player."""


def seat_round(
    ranked: Sequence[int], earlier: Iterable[Sequence[int]], table_size: int, rng: Random
) -> Tables:
    """Seat `ranked` (best first), given the tables of earlier rounds.

    Repeats are a cost and never a bar, so every round can be seated.
    """
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for table in earlier:
        for one, other in permutations(table, 2):
            met[one][other] += 1

    sizes = table_sizes(len(ranked), table_size)
    rng.shuffle(sizes)  # or the leaders would always get the odd-sized table
    tables = [list(ranked[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]
    while any([_mend(tables, index, met) for index in range(len(tables))]):  # noqa: C419
        pass  # every swap removes a repeat, so this ends
    for table in tables:
        rng.shuffle(table)
    return tables


def _mend(tables: Tables, index: int, met: dict[int, Counter[int]]) -> bool:
    """Make the swap with a nearby table that removes most repeats, the nearest if several do."""

    def repeats(player: int, table: list[int], without: int) -> int:
        known = met[player]
        return sum(known[other] for other in table if other != without)

    here = tables[index]
    nearby = range(max(0, index - REACH), min(len(tables), index + REACH + 1))
    swaps = []
    for chair, player in enumerate(here):
        if cost := repeats(player, here, player):
            for far in nearby:
                there = tables[far] if far != index else []
                for far_chair, other in enumerate(there):
                    now = cost + repeats(other, there, other)
                    then = repeats(player, there, other) + repeats(other, here, player)
                    distance = abs((far - index) * len(here) + far_chair - chair)
                    if then < now:
                        swaps.append((then - now, distance, chair, far, far_chair))
    if not swaps:
        return False
    *_, chair, far, far_chair = min(swaps)
    here[chair], tables[far][far_chair] = tables[far][far_chair], here[chair]
    return True
