"""Search for one round whose translations make all the others.

The players are a few copies of a ring, and a few fixed players besides. Adding an element of the
ring to everybody turns the base round into another. No pair meets twice if no two pairs of the
base round are translations of each other. Asking the base round to have a symmetry of its own, a
twist, leaves only a few tables to find.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from tournaments.formats.seating import Tables
from tournaments.formats.seating.designs.rings import ring

STEPS_PER_ATTEMPT = 2_000


@dataclass(frozen=True)
class Symmetry:
    translations: list[list[int]]
    """For each translation, the player that it maps each player to."""
    twist: list[int]
    """The player that the base round's own symmetry maps each player to."""
    kinds: list[list[int]]
    """A bit for each pair, shared by its translations; 0 if the pair cannot be used."""


def symmetric_rounds(players: int, size: int, rounds: int, steps: int, rng: Random) -> list[Tables]:
    """Return at least `rounds` rounds, or none if `steps` were not enough to find them."""
    symmetries = list(_symmetries(players, size, rounds))
    rng.shuffle(symmetries)
    while symmetries and steps > 0:
        symmetry = symmetries.pop(0)
        search = _Search(symmetry, size)
        if base := search.seat(rng.sample(range(players), players), 0):
            return [[[to[p] for p in table] for table in base] for to in symmetry.translations]
        if search.steps > STEPS_PER_ATTEMPT:
            symmetries.append(symmetry)  # it was cut short, so another order may do better
        steps -= search.steps
    return []


def _symmetries(players: int, size: int, rounds: int) -> Iterator[Symmetry]:
    for order in range(rounds, (players - 1) // (size - 1) + 1):
        copies, fixed = divmod(players, order)
        # A fixed player meets a whole copy through each of the others at their table.
        if fixed * (size - 1) > copies:
            continue
        numbers, still = ring(order), list(range(copies * order, players))
        places = list(product(range(copies), range(order)))
        translations = [
            [copy * order + plus[x] for copy, x in places] + still for plus in numbers.plus
        ]
        kinds = _kinds(translations)
        for times, turn in product(numbers.times, range(copies)):
            if len(set(times)) == order and (turn == 0 or copies % turn == 0):
                twist = [(copy + turn) % copies * order + times[x] for copy, x in places] + still
                yield Symmetry(translations, twist, kinds)


def _kinds(translations: list[list[int]]) -> list[list[int]]:
    players = len(translations[0])
    kinds = [[0] * players for _ in range(players)]
    bit = 1
    for one, other in combinations(range(players), 2):
        if kinds[one][other]:
            continue
        images = {frozenset((to[one], to[other])) for to in translations}
        # A pair that some translation leaves in place would meet again in that round.
        if len(images) == len(translations):
            for a, b in images:
                kinds[a][b] = kinds[b][a] = bit
            bit <<= 1
    return kinds


class _Search:
    """Backtracks a chair at a time. `used` has a bit for each kind of pair seated so far."""

    def __init__(self, symmetry: Symmetry, size: int) -> None:
        self.kinds, self.twist, self.size = symmetry.kinds, symmetry.twist, size
        self.steps = 0

    def seat(self, waiting: list[int], used: int) -> Tables | None:
        if not waiting:
            return []
        for table in self._tables(waiting[:1], waiting[1:], used):
            if twisted := self._with_twists(table, used):
                tables, now_used = twisted
                seated = {player for each in tables for player in each}
                rest = self.seat([p for p in waiting if p not in seated], now_used)
                if rest is not None:
                    return tables + rest
        return None

    def _tables(self, table: list[int], waiting: list[int], used: int) -> Iterator[list[int]]:
        self.steps += 1
        if len(table) == self.size:
            yield table
            return
        kinds = self.kinds[table[-1]]
        waiting = [p for p in waiting if kinds[p] & ~used]
        for place, player in enumerate(waiting):
            if self.steps > STEPS_PER_ATTEMPT:
                return
            if now_used := self._join(player, table, used):
                yield from self._tables([*table, player], waiting[place + 1 :], now_used)

    def _with_twists(self, table: list[int], used: int) -> tuple[Tables, int] | None:
        """Return the table and its images under the twist, if they fit in one round."""
        tables: Tables = []
        seated: set[int] = set()
        while seated.isdisjoint(table):
            for chair in range(1, self.size):
                if not (used := self._join(table[chair], table[:chair], used)):
                    return None
            tables.append(table)
            seated.update(table)
            table = [self.twist[player] for player in table]
        return (tables, used) if set(table) == set(tables[0]) else None

    def _join(self, player: int, table: list[int], used: int) -> int:
        """Return `used` after the player joins the table, or 0 if they cannot."""
        kinds = self.kinds[player]
        for mate in table:
            if not kinds[mate] & ~used:
                return 0
            used |= kinds[mate]
        return used
