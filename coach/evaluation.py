"""Estimates what each of a seat's choices is worth. It is pure, so the process pool can run it.

The stated noise covers sampling alone, not the model. The model assumes that each opponent has one
of three habits, that nobody later changes trump, and that the player plays the rest of the hand
well. It counts one hand's chips, and knows nothing of places, tie-breaks or a round's last hand.
"""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.rules.cards import Action
from games.rules.sight import SeatSight

WORLDS = 4000
"""How many deals of the unseen cards are sampled for each decision."""
STANDARD_ERRORS = 3
"""A choice is marked as faulty only if it is this many standard errors behind the best.

Noise puts one equal choice that far ahead 0.14% of the time. There are at most four others, so a
choice that is as good as any is marked in under 0.6% of decisions.
"""


class Mark(StrEnum):
    """The coach's grade for a choice."""

    BEST = "best"
    FINE = "fine"
    """Behind the best by no more than noise, or by too little to matter."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


MIN_SHARE_OF_BANK = {Mark.BLUNDER: 0.15, Mark.MISTAKE: 0.07, Mark.INACCURACY: 0.03}
"""The share of the bank that a choice must lose to earn each mark."""


@dataclass(frozen=True, slots=True)
class Choice:
    action: str
    chips: float
    """The seat's expected net for the hand, counting its ante and its share of a carried bank."""
    shortfall: float
    """How many chips this choice is expected to lose against the best one."""
    noise: float
    """The standard error of the shortfall."""
    mark: str

    @property
    def margin(self) -> float:
        return 2 * self.noise

    @property
    def is_faulty(self) -> bool:
        return self.mark in MIN_SHARE_OF_BANK


def choices(sight: SeatSight, ante: int, sample: str = "", worlds: int = WORLDS) -> list[Choice]:
    """Evaluate every legal action, the best first. A different `sample` draws different deals."""
    from games.bots.appraisal import appraise  # keeps NumPy out of the web process

    # The seed uses only what the seat can see, so not even the noise depends on a hidden card.
    appraisals = appraise(sight, Random(f"{sample} {sight!r}"), worlds)
    return [
        Choice(
            str(each.action),
            round(each.chips - ante, 3),
            round(each.shortfall, 3),
            round(each.noise, 3),
            mark_for(round(each.shortfall, 3), each.noise, sight.public.stakes).value,
        )
        for each in appraisals
    ]


def mark_for(shortfall: float, noise: float, bank: int) -> Mark:
    if shortfall > STANDARD_ERRORS * noise:
        for mark, share in MIN_SHARE_OF_BANK.items():
            if shortfall >= share * bank:
                return mark
    return Mark.FINE if shortfall > 0 else Mark.BEST


def given_up(sight: SeatSight, played: Action, best: str) -> float:
    """The chips that `played` loses against `best`, measured on a fresh sample of deals.

    `best` owes some of its lead to the sample that chose it. Summed over many hands, that lead
    would charge a perfect player for the coach's own noise.
    """
    chips = {each.action: each.chips for each in choices(sight, 0, "second opinion")}
    return chips[best] - chips[str(played)]


def worth_of_cards(sight: SeatSight) -> float:
    """How many chips above an equal share of the bank a seat can expect if it plays well."""
    # Assume that the bank carries over, or every hand at a table that resets it looks unlucky.
    best = choices(sight._replace(carries=True), 0, "cards", WORLDS // 2)[0]
    return best.chips - sight.public.stakes / len(sight.public.held)
