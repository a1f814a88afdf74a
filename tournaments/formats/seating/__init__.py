"""Who sits with whom. Players are plain numbers here, and a table is a list of them."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

Tables = list[list[int]]
"""One round."""


# MERGED: Counting who has sat with whom.


def meetings(rounds: Iterable[Tables]) -> Counter[tuple[int, int]]:
    """How often each pair, lower number first, shares a table."""
    return Counter(
        pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)
    )


def repeats(rounds: Iterable[Tables]) -> int:
    """Meetings beyond each pair's first."""
    met = meetings(rounds)
    return met.total() - len(met)
