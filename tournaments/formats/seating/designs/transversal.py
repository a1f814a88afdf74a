"""Resolvable transversal designs: one column of players for each chair, and a row for each table.

Every round shifts each column by some amount. Nobody meets twice as long as no two columns are
ever the same distance apart twice.
"""

from collections.abc import Iterator
from random import Random

from tournaments.formats.seating import Tables
from tournaments.formats.seating.designs.rings import ring

MAX_RING_ORDER = 128
"""A ring's tables grow with the square of its order, and above this shifts are easy to find."""
STEPS_PER_ROUND = 300
ATTEMPTS = 5


def transversal_rounds(tables: int, size: int, rounds: int, rng: Random) -> list[Tables]:
    """Return up to `tables` rounds, and that many if no prime power in it is below `size`."""
    if tables <= MAX_RING_ORDER and len(ring(tables).distinct) >= size:
        numbers = ring(tables)
        slopes = numbers.distinct[:size]
        return [
            _rows([numbers.plus[numbers.times[round_][slope]] for slope in slopes])
            for round_ in range(min(rounds, tables))
        ]
    best: list[list[int]] = []
    for _ in range(ATTEMPTS):
        if len(best) < rounds:
            best = max(best, _search_shifts(tables, size, rounds, rng), key=len)
    return [_rows([[*range(by, tables), *range(by)] for by in shifts]) for shifts in best]


def _rows(columns: list[list[int]]) -> Tables:
    height = len(columns[0])
    return [
        [chair * height + player for chair, player in enumerate(row)]
        for row in zip(*columns, strict=True)
    ]


def _search_shifts(tables: int, size: int, rounds: int, rng: Random) -> list[list[int]]:
    """Search for each round's cyclic shifts, until there are enough or none is found."""
    used: list[list[set[int]]] = [[set() for _ in range(column)] for column in range(size)]
    steps = 0

    def extend(shifts: list[int]) -> Iterator[list[int]]:
        nonlocal steps
        if len(shifts) == size:
            yield shifts
            return
        steps += 1
        taken = {
            (shift + distance) % tables
            for shift, distances in zip(shifts, used[len(shifts)], strict=True)
            for distance in distances
        }
        start = rng.randrange(tables)
        for shift in (*range(start, tables), *range(start)):
            if shift not in taken and steps <= STEPS_PER_ROUND:
                yield from extend([*shifts, shift])

    found: list[list[int]] = []
    while len(found) < rounds and (shifts := next(extend([0]), None)):
        for column, shift in enumerate(shifts):
            for before, distances in zip(shifts, used[column], strict=False):
                distances.add((shift - before) % tables)
        found.append(shifts)
        steps = 0
    return found
