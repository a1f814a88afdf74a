"""How many tables a headcount needs, and how big."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS


def table_sizes(players: int, chosen: int, no_larger: bool = False) -> list[int]:
    """Sizes that seat everybody and differ by at most one, with the mean nearest to `chosen`."""
    if players < MIN_PLAYERS:
        return []
    most = players // MIN_PLAYERS
    fewest = -(-players // (chosen if no_larger else MAX_PLAYERS))
    possible = range(min(fewest, most), most + 1)
    # Of two equally near, more tables: smaller ones play faster.
    tables = min(possible, key=lambda count: (abs(Fraction(players, count) - chosen), -count))
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def odd_sizes(rounds: Sequence[Sequence[int]]) -> list[int | None]:
    """For each round's table sizes, the one that players take turns at, if they differ.

    It is the size that fewest tables have; of two equally rare, the one further from the usual.
    """
    overall = Counter(size for sizes in rounds for size in sizes if size)
    usual = min(overall, key=lambda size: (-overall[size], size), default=0)

    def odd(tables: Counter[int]) -> int | None:
        if len(tables) < 2:
            return None
        return min(tables, key=lambda size: (tables[size], -abs(size - usual), -size))

    return [odd(Counter(size for size in sizes if size)) for sizes in rounds]
