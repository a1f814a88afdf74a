"""Assigns the players to the numbered parts of a design."""

from collections import defaultdict
from collections.abc import Collection
from random import Random

from tournaments.formats.seating import Tables, meetings

STEPS = 20_000


def cast(
    design: list[Tables], players: int, apart: Collection[tuple[int, int]], rng: Random
) -> list[Tables]:
    """Assign the parts by lot. Parts numbered `players` or higher are dropped."""
    parts = rng.sample(range(players), players)
    if apart:
        _keep_apart(parts, design, apart, rng)
    player = {part: index for index, part in enumerate(parts)}
    return [[[player[p] for p in table if p in player] for table in tables] for tables in design]


def _keep_apart(
    parts: list[int], design: list[Tables], apart: Collection[tuple[int, int]], rng: Random
) -> None:
    """Swap parts until the pairs kept apart have parts that never meet, where possible."""
    met = meetings(design)
    avoids = defaultdict(list)
    for one, other in apart:
        avoids[one].append(other)
        avoids[other].append(one)

    def clashes(*players: int) -> int:
        pairs = ((parts[player], parts[other]) for player in players for other in avoids[player])
        return sum((min(pair), max(pair)) in met for pair in pairs)

    suspects, steps = list(avoids), 0
    while steps < STEPS and (troubled := [player for player in suspects if clashes(player)]):
        steps += 2 * len(apart)
        for one in troubled:
            other = rng.randrange(len(parts))
            before = clashes(one, other)
            parts[one], parts[other] = parts[other], parts[one]
            if clashes(one, other) > before:
                parts[one], parts[other] = parts[other], parts[one]
            steps += 4
