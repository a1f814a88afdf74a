"""Tries the constructions, cheapest first, for as many rounds without a repeat as are wanted."""

from random import Random

from tournaments.formats.seating import Tables
from tournaments.formats.seating.designs.doubling import doubled_rounds
from tournaments.formats.seating.designs.symmetric import symmetric_rounds
from tournaments.formats.seating.designs.transversal import transversal_rounds

LARGEST_SEARCH = 64
"""Players. Beyond this the searches seldom find anything in the steps that they have."""


def longest_design(tables: int, size: int, rounds: int, steps: int, rng: Random) -> list[Tables]:
    """At most `rounds` rounds, and at least one, in which no pair meets twice."""
    players = tables * size
    if size == 2:
        return circle_rounds(players, rounds)
    if tables < size:  # any second round would bring two from one table together again
        return [[list(range(first, first + size)) for first in range(0, players, size)]]
    rounds = min(rounds, (players - 1) // (size - 1))

    design = transversal_rounds(tables, size, rounds, rng)
    if len(design) < rounds and tables % size == 0:
        # Those in one column have not met, so each column can go on as an event of its own.
        design += [
            [[first + p for p in table] for first in range(0, players, tables) for table in within]
            for within in longest_design(tables // size, size, rounds - len(design), steps, rng)
        ]
    if players > LARGEST_SEARCH:
        return design
    if len(design) < rounds and tables % 2 == 0:
        half = longest_design(tables // 2, size, -(-rounds // 2), steps, rng)
        if 2 * len(half) > len(design):
            design = max(design, doubled_rounds(half, rounds, steps, rng), key=len)
    if len(design) < rounds:
        design = symmetric_rounds(players, size, rounds, steps, rng)[:rounds] or design
    return design


# MERGED: The classic all-play-all for tables of two.


def circle_rounds(players: int, rounds: int) -> list[Tables]:
    """The last player stays put, and the others, on a circle, pair off across it."""
    circle = players - 1
    return [
        [[circle, top]]
        + [[(top + step) % circle, (top - step) % circle] for step in range(1, players // 2)]
        for top in range(min(rounds, circle))
    ]
