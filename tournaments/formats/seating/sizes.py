"""Decides how many tables a number of players needs, and their sizes."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS


def table_sizes(players: int, chosen: int, no_larger: bool = False) -> list[int]:
    """Return sizes that seat everybody, differ by at most one, and average nearest `chosen`."""
    if players < MIN_PLAYERS:
        return []
    most = players // MIN_PLAYERS
    fewest = -(-players // (chosen if no_larger else MAX_PLAYERS))
    possible = range(min(fewest, most), most + 1)
    # On a tie, choose more tables, since smaller ones play faster.
    tables = min(possible, key=lambda count: (abs(Fraction(players, count) - chosen), -count))
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def odd_sizes(rounds: Sequence[Sequence[int]]) -> list[int | None]:
    """Return each round's odd table size, which players take turns at, or None if all are equal.

    It is the size that fewest tables have. Of two equally rare, it is further from the usual size.
    """
    overall = Counter(size for sizes in rounds for size in sizes if size)
    usual = min(overall, key=lambda size: (-overall[size], size), default=0)

    def odd(tables: Counter[int]) -> int | None:
        if len(tables) < 2:
            return None
        return min(tables, key=lambda size: (tables[size], -abs(size - usual), -size))

    return [odd(Counter(size for size in sizes if size)) for sizes in rounds]
