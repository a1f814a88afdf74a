"""Rounds that are seated but can still be changed, and what each change would cost."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from tournaments.formats.seating import Tables
from tournaments.formats.seating.costs import DISTANCE, Costs

LOOK_AHEAD = 100
"""How far down the queue to look for a player who has met nobody at the table."""


class Move(NamedTuple):
    """`player` goes to `table` and `other` takes their chair. With None, the tables swap sizes."""

    cost: int
    round: int
    player: int
    table: int
    other: int | None


class Draft:
    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self.rounds: list[Tables] = []
        self.table_of: list[dict[int, int]] = []
        self.cost = 0

    def add_round(self, tables: Tables, sizes: Sequence[int], queue: list[int]) -> None:
        """Fill each empty chair with the first player in the queue who costs least there."""
        costs = self.costs
        for table, size in zip(tables, sizes, strict=True):
            while len(table) < size:
                table.append(queue.pop(self._cheapest(table, queue)))
            self.cost += costs.of_table(table)
            costs.count_turns(table, 1)
            for chair, player in enumerate(table):
                costs.count(player, table[:chair], 1)
        self.rounds.append(tables)
        self.table_of.append({p: index for index, table in enumerate(tables) for p in table})

    def _cheapest(self, table: list[int], queue: list[int]) -> int:
        prices = [self.costs.price[player] for player in table]
        offers = []
        for place, player in enumerate(queue[:LOOK_AHEAD]):
            cost = 0
            for price in prices:
                cost += price.get(player, 0)
            if not cost:
                return place
            offers.append((cost, place))
        return min(offers)[1]

    def best_move(
        self, round_: int, player: int, targets: Iterable[int], blur: int, rng: Random
    ) -> Move | None:
        """Return the cheapest move of the player to one of `targets`, with noise up to `blur`.

        Nearly all the search's time is spent here, hence the plain loops.
        """
        costs, tables = self.costs, self.rounds[round_]
        price, refund, turns = costs.price, costs.refund, costs.turns
        turn_price = costs.turn_price
        here = tables[self.table_of[round_][player]]
        mates = [mate for mate in here if mate != player]
        own_price = price[player]
        leaving = sum([refund[player][mate] for mate in mates])
        odd_here = len(here) == costs.odd_size
        best, least = None, 0

        for index in targets:
            there = tables[index]
            if there is here:
                continue
            noise = blur * rng.getrandbits(8) >> 8
            arriving = -leaving
            for other in there:
                arriving += own_price[other]
            relief = odd_here - (len(there) == costs.odd_size)

            for other in there:
                cost = arriving - own_price[other]
                its_price, its_refund = price[other], refund[other]
                for mate in mates:
                    cost += its_price[mate]
                for mate in there:
                    cost -= its_refund[mate]
                if relief:
                    spared, taker = (player, other) if odd_here else (other, player)
                    cost += turn_price(turns[taker]) - turn_price(turns[spared] - 1)
                if costs.by_standing:
                    cost += _distance_change(here, there, other - player, 0)
                if best is None or cost + noise < least:
                    best, least = Move(cost, round_, player, index, other), cost + noise

            if len(there) == len(mates) > 0:
                cost = arriving
                if relief:
                    relieved, obliged = (mates, there) if odd_here else (there, mates)
                    cost += sum([turn_price(turns[p]) for p in obliged])
                    cost -= sum([turn_price(turns[p] - 1) for p in relieved])
                if costs.by_standing:
                    cost += _distance_change(here, there, -player, -1)
                if cost + noise < least:
                    best, least = Move(cost, round_, player, index, None), cost + noise
        return best

    def make(self, move: Move) -> Move:
        """Make a move, and return the one that takes it back."""
        cost, round_, player, target, other = move
        source = self.table_of[round_][player]
        tables = self.rounds[round_]
        for index in (source, target):
            self.costs.count_turns(tables[index], -1)
        self._stand(round_, player)
        if other is not None:
            self._stand(round_, other)
            self._sit(round_, other, source)
        self._sit(round_, player, target)
        for index in (source, target):
            self.costs.count_turns(tables[index], 1)
        self.cost += cost
        return Move(-cost, round_, player, source, other)

    def _stand(self, round_: int, player: int) -> None:
        table = self.rounds[round_][self.table_of[round_][player]]
        table.remove(player)
        self.costs.count(player, table, -1)

    def _sit(self, round_: int, player: int, index: int) -> None:
        table = self.rounds[round_][index]
        self.costs.count(player, table, 1)
        table.append(player)
        self.table_of[round_][player] = index


def _distance_change(here: list[int], there: list[int], ranks: int, chairs: int) -> int:
    """The change in `distance_cost` when `here` gains so many ranks and chairs from `there`."""
    ours, theirs = sum(here), sum(there)
    return (
        DISTANCE // len(here) * ours * ours
        + DISTANCE // len(there) * theirs * theirs
        - DISTANCE // (len(here) + chairs) * (ours + ranks) ** 2
        - DISTANCE // (len(there) - chairs) * (theirs - ranks) ** 2
    )
