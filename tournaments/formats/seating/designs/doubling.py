"""Twice the players for twice the rounds: every player of a smaller design gets a twin.

The smaller design is played through twice, the second time relabelled, so a pair meets at most
twice. Each of its tables becomes two, with one of every pair of twins at each. If two players
sit on the same side when they first meet, they must sit on opposite sides the second time: then
none of the four meet twice. That is a system of linear equations over bits.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from tournaments.formats.seating import Tables

STEPS_PER_ATTEMPT = 2_000
CHECKS_PER_ATTEMPT = 15_000


def doubled_rounds(half: list[Tables], rounds: int, steps: int, rng: Random) -> list[Tables]:
    """Return up to twice as many rounds as `half` has, or none if no solution is found."""
    players = sum(map(len, half[0]))
    for _ in range(steps // STEPS_PER_ATTEMPT):
        if labels := _relabelling(half, players, rng):
            again = [[[labels[p] for p in table] for table in tables] for tables in half]
            twice = (half + again)[:rounds]
            if (sides := _solve(_equations(twice, players))) is not None:
                return [
                    [
                        [2 * p + (bool(sides & _side(round_, p, players)) ^ twin) for p in table]
                        for table in tables
                        for twin in (0, 1)
                    ]
                    for round_, tables in enumerate(twice)
                ]
    return []


def _relabelling(half: list[Tables], players: int, rng: Random) -> list[int] | None:
    """Find labels under which no trio sits together again, since three cannot all change sides."""
    trios = [trio for tables in half for t in tables for trio in combinations(sorted(t), 3)]
    seated = set(map(frozenset, trios))
    completed_by = [[trio[:2] for trio in trios if trio[2] == last] for last in range(players)]
    checks = 0

    def extend(labels: list[int]) -> Iterator[list[int]]:
        nonlocal checks
        if len(labels) == players:
            yield labels
            return
        pairs = [(labels[one], labels[other]) for one, other in completed_by[len(labels)]]
        free = [label for label in range(players) if label not in labels]
        checks += len(free) * len(pairs)
        for label in rng.sample(free, len(free)):
            if checks <= CHECKS_PER_ATTEMPT and not any({*p, label} in seated for p in pairs):
                yield from extend([*labels, label])

    return next(extend([]), None)


def _side(round_: int, player: int, players: int) -> int:
    """Return this unknown's bit. The lowest bit is kept for an equation's right-hand side."""
    return 2 << round_ * players + player


def _equations(twice: list[Tables], players: int) -> Iterator[int]:
    first: dict[tuple[int, int], int] = {}
    for round_, tables in enumerate(twice):
        for pair in (pair for table in tables for pair in combinations(sorted(table), 2)):
            both = _side(round_, pair[0], players) | _side(round_, pair[1], players)
            if pair in first:
                yield first[pair] | both | 1
            first[pair] = both


def _solve(equations: Iterator[int]) -> int | None:
    """Solve the equations by Gaussian elimination, or return None if they conflict."""
    by_leading_bit: dict[int, int] = {}
    for equation in equations:
        while (leading := equation.bit_length() - 1) in by_leading_bit:
            equation ^= by_leading_bit[leading]
        if equation == 1:
            return None
        if equation:
            by_leading_bit[leading] = equation
    solution = 1
    for leading, equation in sorted(by_leading_bit.items()):
        solution |= (equation & solution).bit_count() % 2 << leading
    return solution
