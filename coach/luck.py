"""A player's results split into luck and skill, in antes: result = cards + choices + rest."""

from dataclasses import dataclass
from datetime import datetime
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from accounts.models import Player
from games.models import Hand

FEWEST_FOR_A_MARGIN = 10
LATELY = 30
"""The latest hands, whose choices are set beside the earlier ones'."""


class Split(NamedTuple):
    """One hand."""

    at: datetime
    result: float
    cards: float
    """What the hand promised at the player's first turn."""
    choices: float
    """Against the coach's choices, so it is below zero but for noise."""

    @property
    def rest(self) -> float:
        """How the unseen cards lay, and how the others played them."""
        return self.result - self.cards - self.choices


@dataclass(frozen=True)
class Average:
    mean: float
    margin: float | None
    """Two standard errors. Empty while there are too few hands to tell."""

    @classmethod
    def of(cls, values: list[float]) -> "Average":
        count = len(values)
        margin = 2 * stdev(values) / sqrt(count) if count >= FEWEST_FOR_A_MARGIN else None
        return cls(fmean(values), margin)


@dataclass(frozen=True)
class LuckAndSkill:
    splits: list[Split]
    """The oldest first."""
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
    """From hands that were taken in turn. Those that people pick are mostly those they lost."""
    counted = player.reviews.filter(
        is_counted=True, finished_at__isnull=False, hand__table__is_void=False
    ).order_by("hand__finished_at", "hand")
    rows = counted.values_list("hand__dealt_at", "result", "cards", "given_up")
    splits = [Split(at, result, cards, -given_up) for at, result, cards, given_up in rows]
    if not splits:
        return None
    choices, has_past = [split.choices for split in splits], len(splits) >= 2 * LATELY
    return LuckAndSkill(
        splits,
        result=Average.of([split.result for split in splits]),
        cards=Average.of([split.cards for split in splits]),
        choices=Average.of(choices),
        rest=Average.of([split.rest for split in splits]),
        choices_earlier=Average.of(choices[:-LATELY]) if has_past else None,
        choices_lately=Average.of(choices[-LATELY:]) if has_past else None,
    )


def result_of(hand: Hand, seat: int) -> float:
    """Chips against the table's average, so a carried bank is everybody's until it is won."""
    nets = list(hand.nets().values())
    return nets[seat] - fmean(nets)
