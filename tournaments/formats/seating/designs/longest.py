"""Tries the constructions, cheapest first, for as many rounds without a repeat as are wanted.

In players x seats x rounds, transversal designs give 20x4x5, 28x4x7 and 1000x7x63. Going on within
their columns gives 16x4x5, 25x5x6 and 64x4x21. Doubling gives 18x3x8 and 32x4x10, and the symmetric
search 15x3x7, 28x4x9 and 40x4x13. None uses a stored answer.
"""

from random import Random

from tournaments.formats.seating import Tables
from tournaments.formats.seating.designs.doubling import doubled_rounds
from tournaments.formats.seating.designs.symmetric import symmetric_rounds
from tournaments.formats.seating.designs.transversal import transversal_rounds

MAX_SEARCHED_PLAYERS = 64
"""With more players, the searches seldom find anything in the steps that they have."""


def longest_design(tables: int, size: int, rounds: int, steps: int, rng: Random) -> list[Tables]:
    """Return between one and `rounds` rounds in which no pair meets twice."""
    players = tables * size
    if size == 2:
        return circle_rounds(players, rounds)
    if tables < size:  # any second round would bring two from one table together again
        return [[list(range(first, first + size)) for first in range(0, players, size)]]
    rounds = min(rounds, (players - 1) // (size - 1))

    design = transversal_rounds(tables, size, rounds, rng)
    if len(design) < rounds and tables % size == 0:
        # The players in one column have not met, so each column can go on by itself.
        design += [
            [[first + p for p in table] for first in range(0, players, tables) for table in within]
            for within in longest_design(tables // size, size, rounds - len(design), steps, rng)
        ]
    if players > MAX_SEARCHED_PLAYERS:
        return design
    if len(design) < rounds and tables % 2 == 0:
        half = longest_design(tables // 2, size, -(-rounds // 2), steps, rng)
        if 2 * len(half) > len(design):
            design = max(design, doubled_rounds(half, rounds, steps, rng), key=len)
    if len(design) < rounds:
        design = symmetric_rounds(players, size, rounds, steps, rng)[:rounds] or design
    return design


def circle_rounds(players: int, rounds: int) -> list[Tables]:
    """The circle method for tables of two: the last player stays put while the rest rotate."""
    circle = players - 1
    return [
        [[circle, top]]
        + [[(top + step) % circle, (top - step) % circle] for step in range(1, players // 2)]
        for top in range(min(rounds, circle))
    ]
