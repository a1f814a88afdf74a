"""Decides who sits with whom. Players are plain numbers here, and a table is a list of them.

`by_standing` seats one Swiss round, and `planning` seats a round robin. Effort is counted in steps
and never by a clock, so a seed gives the same seating on a fast machine and a slow one.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

Tables = list[list[int]]
"""The tables of one round."""


def meetings(rounds: Iterable[Tables]) -> Counter[tuple[int, int]]:
    """Count how often each pair, lower number first, shares a table."""
    return Counter(
        pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)
    )


def repeats(rounds: Iterable[Tables]) -> int:
    """Count the meetings beyond each pair's first."""
    met = meetings(rounds)
    return met.total() - len(met)
