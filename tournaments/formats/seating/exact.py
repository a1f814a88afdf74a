"""Finds the cheapest seating exactly, for a field small enough to try every one."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from tournaments.formats.seating import Tables
from tournaments.formats.seating.costs import Costs

Group = tuple[int, ...]


def is_small(sizes: Sequence[int]) -> bool:
    # Small tables can be formed in far fewer ways.
    return sum(sizes) <= (18 if sum(size > 2 for size in sizes) <= 1 and max(sizes) <= 3 else 12)


def cheapest_round(costs: Costs, sizes: Sequence[int]) -> Tables:
    """Return the cheapest round. On a tie, prefer tables in the order of `sizes`."""
    cost_of = cache(costs.of_table)

    @cache
    def seat(players: Group, sizes: Group) -> tuple[int, tuple[Group, ...]]:
        if len(sizes) == 1:
            return cost_of(players), (players,)
        # The first player has to sit somewhere, so only their table is chosen here.
        best = None
        for size in dict.fromkeys(sizes):
            index = sizes.index(size)
            other_sizes = sizes[:index] + sizes[index + 1 :]
            for mates in combinations(players[1:], size - 1):
                table = (players[0], *mates)
                cost = cost_of(table)
                if best is None or cost < best[0]:
                    rest, tables = seat(tuple([p for p in players if p not in table]), other_sizes)
                    if best is None or cost + rest < best[0]:
                        best = cost + rest, (table, *tables)
        assert best
        return best

    return [list(table) for table in seat(tuple(range(sum(sizes))), tuple(sizes))[1]]
