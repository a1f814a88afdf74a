"""The cost of a seating, as a single number to minimize.

Each concern has its own range of bits, so no amount of a lesser one outweighs a greater.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from math import comb, inf, lcm

from games.rules.hand import MAX_PLAYERS
from tournaments.formats.seating import Tables, meetings
from tournaments.formats.seating.sizes import odd_sizes

TOGETHER = 1 << 130
"""The cost of seating together a pair that the organizer wants apart."""
REPEAT = 1 << 105
"""The cost of seating together a pair that has already met."""
TURN = 1 << 80
"""The cost of a turn at the odd-sized table, for each turn that the player has already had."""
OVERDUE = 1 << 35
"""A number of turns so large that adding it outweighs any repeats."""
PILE_UP = 1 << 50
"""The extra cost of a repeat, for each repeat that the pair has already had."""
DISTANCE = lcm(*range(1, MAX_PLAYERS + 1))
"""The cost per squared distance from the table's mean rank. Every table size divides it."""


def meeting_cost(times_met: int) -> int:
    return REPEAT + PILE_UP * (times_met - 1) if times_met > 0 else 0


def distance_cost(ranks: Sequence[int]) -> int:
    if not ranks:
        return 0
    return DISTANCE * sum(rank * rank for rank in ranks) - DISTANCE // len(ranks) * sum(ranks) ** 2


class Costs:
    """The price of each further meeting and turn, kept up to date as tables come and go.

    Players are numbered from 0 here, in the order given. With `by_standing` that is their rank.
    """

    def __init__(
        self,
        players: Sequence[int],
        sizes: Sequence[int],
        earlier: Sequence[Tables],
        apart: Collection[tuple[int, int]],
        by_standing: bool = False,
    ) -> None:
        if sum(sizes) != len(players):
            raise ValueError(f"{len(players)} players cannot fill {sum(sizes)} chairs.")
        number = {player: index for index, player in enumerate(players)}
        self.sizes = sizes
        self.by_standing = by_standing
        self.apart = {
            (min(number[one], number[other]), max(number[one], number[other]))
            for one, other in apart
            if one != other and one in number and other in number
        }
        self.met: Counter[tuple[int, int]] = Counter()
        self.price: list[dict[int, int]] = [defaultdict(int) for _ in players]
        """What one more meeting of two players would add."""
        self.refund: list[dict[int, int]] = [defaultdict(int) for _ in players]
        """What one meeting fewer would save."""
        self.turns = [0] * len(players)
        self.turn_limit = inf
        """Turns at the odd-sized table beyond this are avoided even at the cost of repeats."""
        self._most_turns = self._surcharge = 0

        *odd_before, self.odd_size = odd_sizes([*([*map(len, r)] for r in earlier), sizes])
        for tables, odd_size in zip(earlier, odd_before, strict=True):
            for player in (p for table in tables if len(table) == odd_size for p in table):
                if player in number:
                    self.turns[number[player]] += 1
        still_here = [[[number[p] for p in t if p in number] for t in r] for r in earlier]
        for (one, other), times in meetings(still_here).items():
            self._meet(one, other, times)
        for one, other in self.apart:
            self._meet(one, other, 0)
        self.clashes: set[tuple[int, int]] = set()
        """The pairs seated since `earlier` whose latest meeting had a cost."""

    def turn_price(self, had: int) -> int:
        """Return the cost of another turn at the odd-sized table for a player who has had `had`."""
        surcharge = self._surcharge if had >= self._most_turns else 0
        return TURN * (had + surcharge + (OVERDUE if had >= self.turn_limit else 0))

    def spare_those_with_most_turns(self) -> None:
        """Keep the players who have had the odd-sized table most away from it, for one round.

        By the plain sum, a third turn beside two first ones is cheaper than three second turns.
        """
        self._most_turns = max(self.turns)
        # Enough to outweigh any choice among the others.
        self._surcharge = self._odd_chairs * max(0, self._most_turns - min(self.turns) - 1)

    def of_table(self, table: Sequence[int]) -> int:
        """Return the cost that seating this table would add."""
        cost = sum(self.price[one][other] for one, other in combinations(table, 2))
        if len(table) == self.odd_size:
            cost += sum(self.turn_price(self.turns[player]) for player in table)
        return cost + distance_cost(table) if self.by_standing else cost

    def count(self, player: int, mates: Sequence[int], change: int) -> None:
        """Add (1) or take back (-1) the player's meetings with `mates`."""
        for mate in mates:
            pair = (player, mate) if player < mate else (mate, player)
            if self._meet(*pair, change):
                self.clashes.add(pair)
            else:
                self.clashes.discard(pair)

    def count_turns(self, table: Sequence[int], change: int) -> None:
        if len(table) == self.odd_size:
            for player in table:
                self.turns[player] += change

    def floor(self, rounds: int) -> int:
        """Return a lower bound for `rounds` more rounds: their cost if all were shared evenly."""
        pairs = Counter(times for pair, times in self.met.items() if pair not in self.apart)
        pairs[0] += comb(len(self.turns), 2) - len(self.apart) - pairs.total()
        met = _share_out(rounds * sum(comb(size, 2) for size in self.sizes), pairs)
        turns = _share_out(rounds * self._odd_chairs, Counter(self.turns))
        cost = sum(meeting_cost(had) * count for had, count in met.items())
        cost += sum(self.turn_price(had) * count for had, count in turns.items())
        if self.by_standing:
            cost += rounds * sum(distance_cost(range(size)) for size in self.sizes)
        return cost

    @property
    def _odd_chairs(self) -> int:
        return sum(size for size in self.sizes if size == self.odd_size)

    def _meet(self, one: int, other: int, change: int) -> int:
        pair = one, other
        self.met[pair] = times = self.met.get(pair, 0) + change
        price, refund = meeting_cost(times), meeting_cost(times - 1)
        if pair in self.apart:
            price += TOGETHER
            refund += TOGETHER if times else 0
        self.price[one][other] = self.price[other][one] = price
        self.refund[one][other] = self.refund[other][one] = refund
        return refund


def _share_out(amount: int, holders: Counter[int]) -> Counter[int]:
    """Give out `amount`, one at a time to whoever has least.

    `holders` counts the holders of each quantity. The result counts the units that went to a holder
    of each quantity.
    """
    given: Counter[int] = Counter()
    level = poorest = 0
    while amount and holders.total():
        poorest += holders[level]
        given[level] = min(amount, poorest)
        amount -= given[level]
        level += 1
    return given
