"""Splits a player's results into luck and skill, in antes: result = cards + choices + rest.

The cards average somewhat above zero, since good play has an edge over the assumed opponents. In
duplicate, the result and the cards count a share of a bank that nobody won and the choices do not,
so the difference falls under `rest`. Hands with a big carried bank weigh the most, so a margin is
rough until there have been several of them.
"""

from dataclasses import dataclass
from datetime import datetime
from math import dist, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Hand, Table

MIN_HANDS_FOR_MARGIN = 10
RECENT_HANDS = 30
"""The choices in this many of the latest hands are compared with those in the earlier ones."""


class Split(NamedTuple):
    """The parts of one hand's result."""

    hand: int
    result: float
    cards: float
    """What the cards were worth at the player's first turn."""
    choices: float
    """The gain against the coach's choices, which is above zero only through noise."""

    @property
    def rest(self) -> float:
        """How the unseen cards lay, and how the others played them."""
        return self.result - self.cards - self.choices


@dataclass(frozen=True)
class Average:
    mean: float
    margin: float | None
    """Two standard errors, or None while there are too few hands to tell."""

    @classmethod
    def of(cls, values: list[float]) -> "Average":
        count, mean = len(values), fmean(values)
        if count < MIN_HANDS_FOR_MARGIN:
            return cls(mean, None)
        # `statistics.stdev` works in exact fractions, which is slow for thousands of hands.
        deviation = dist(values, [mean] * count) / sqrt(count - 1)
        return cls(mean, 2 * deviation / sqrt(count))


@dataclass(frozen=True)
class LuckAndSkill:
    splits: list[Split]
    """The oldest first."""
    since: datetime
    until: datetime
    result: Average
    cards: Average
    choices: Average
    rest: Average
    choices_earlier: Average | None
    choices_lately: Average | None

    @property
    def hands(self) -> int:
        return len(self.splits)


def luck_and_skill(player: Player) -> LuckAndSkill | None:
    """Sum up the player's counted reviews, or return None if there are none.

    Only hands reviewed in a batch count. Those that people pick out are mostly those they lost.
    """
    # A join would fetch every hand and its table to find the few that are void.
    void = Hand.objects.filter(table__in=void_tables())
    counted = player.reviews.filter(is_counted=True, finished_at__isnull=False)
    in_order = counted.exclude(hand__in=void).order_by("hand")
    rows = in_order.values_list("hand", "result", "cards", "given_up")
    splits = [Split(hand, result, cards, -given_up) for hand, result, cards, given_up in rows]
    if not splits:
        return None
    first, last = splits[0].hand, splits[-1].hand
    dealt_at = dict(Hand.objects.filter(pk__in=[first, last]).values_list("pk", "dealt_at"))
    choices, has_past = [split.choices for split in splits], len(splits) >= 2 * RECENT_HANDS
    return LuckAndSkill(
        splits,
        since=dealt_at[first],
        until=dealt_at[last],
        result=Average.of([split.result for split in splits]),
        cards=Average.of([split.cards for split in splits]),
        choices=Average.of(choices),
        rest=Average.of([split.rest for split in splits]),
        choices_earlier=Average.of(choices[:-RECENT_HANDS]) if has_past else None,
        choices_lately=Average.of(choices[-RECENT_HANDS:]) if has_past else None,
    )


def void_tables() -> QuerySet[Table, Any]:
    """The ids of the tables that were redrawn or voided. A union lets each kind use its index."""
    ids = Table.objects.values("pk")
    return ids.filter(is_void=True).union(ids.filter(match__is_ruled_void=True), all=True)


def times_dealt(player: Player) -> dict[int, datetime]:
    """When each of the player's counted hands was dealt, by the hand's id."""
    return dict(player.reviews.filter(is_counted=True).values_list("hand", "hand__dealt_at"))


def result_of(hand: Hand, seat: int) -> float:
    """A seat's net against the table's average, so a carried bank counts as shared until won."""
    nets = list(hand.nets().values())
    return nets[seat] - fmean(nets)
