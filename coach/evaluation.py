"""What a seat's choices were worth. Pure, so that the process pool can run it."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.rules.cards import Action
from games.rules.sight import SeatSight

WORLDS = 4000
"""Deals of the unseen cards that are tried for each decision."""
STANDARD_ERRORS = 3
"""Noise takes one rival this far ahead 0.14% of the time. The best is the luckiest of at most four,
so a choice as good as any is taken for a worse one in under 0.6% of decisions."""


class Mark(StrEnum):
    BEST = "best"
    FINE = "fine"
    """Behind the best by no more than noise, or by too little to matter."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


SHARES_OF_THE_BANK = {Mark.BLUNDER: 0.15, Mark.MISTAKE: 0.07, Mark.INACCURACY: 0.03}
"""The least that a choice must give up to earn each mark."""


@dataclass(frozen=True, slots=True)
class Choice:
    action: str
    chips: float
    """What the seat can expect of the hand: less its ante, with its share of a carried bank."""
    shortfall: float
    noise: float
    """The standard error of the shortfall."""
    mark: str

    @property
    def margin(self) -> float:
        return 2 * self.noise

    @property
    def is_faulty(self) -> bool:
        return self.mark in SHARES_OF_THE_BANK


def choices(sight: SeatSight, ante: int, sample: str = "", worlds: int = WORLDS) -> list[Choice]:
    """Every legal action, the best first. Another `sample` tries other deals."""
    from games.bots.appraisal import appraise  # late, to keep NumPy out of the web process

    # Seeded by the sight alone, so that not even the noise depends on a hidden card.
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
        for mark, share in SHARES_OF_THE_BANK.items():
            if shortfall >= share * bank:
                return mark
    return Mark.FINE if shortfall > 0 else Mark.BEST


def given_up(sight: SeatSight, played: Action, best: str) -> float:
    """Measured on fresh deals, since `best` owes some of its lead to the ones that chose it.

    Summed over many hands, that lead would charge a perfect player for the coach's own noise.
    """
    chips = {each.action: each.chips for each in choices(sight, 0, "second opinion")}
    return chips[best] - chips[str(played)]


def worth_of_cards(sight: SeatSight) -> float:
    """How far above an equal share of the bank a seat stands at its turn, if it plays well."""
    # As if the bank were carried, or every hand at a table that resets it would look unlucky.
    best = choices(sight._replace(carries=True), 0, "cards", WORLDS // 2)[0]
    return best.chips - sight.public.stakes / len(sight.public.held)
