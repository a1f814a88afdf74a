"""A model of how opponents play. Each is assumed to keep one unknown habit for a whole hand."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from games.bots import bits
from games.bots.bits import Flags, Floats, Ints


class Habit(IntEnum):
    GREEDY = 0
    """Leads the strongest card, and wins as cheaply as possible."""
    PATIENT = 1
    """Leads plain suits first, and follows suit high when others have yet to play."""
    CARELESS = 2
    """Plays any legal card."""


SHARES = np.array([0.5, 0.35, 0.15])
"""The prior probability of each habit."""
SLIP = 0.1
"""How often a player breaks their habit. At zero, one odd card would rule out the true deal."""


class Turn(NamedTuple):
    """One player's turn, in many deals."""

    legal: Ints
    led: Ints
    """The suit that was led, or 0."""
    best: Ints
    """The card that is taking the trick so far."""
    is_last: Flags

    def at(self, where: Ints) -> "Turn":
        return Turn(self.legal[where], self.led[where], self.best[where], self.is_last[where])

    @property
    def winning(self) -> Ints:
        return self.legal & (self.led | bits.TRUMPS) & bits.above(self.best)


def greedy_card(turn: Turn) -> Ints:
    cheapest = bits.lowest(bits.either(turn.winning, turn.legal))
    return np.where(turn.led != 0, cheapest, bits.highest(turn.legal))


def card_played(turn: Turn, habit: Ints, whim: Floats) -> Ints:
    """Return the card that each habit plays. `whim`, from 0 to 1, picks a careless player's."""
    card = turn.legal.copy()  # already right wherever only one card is legal
    chooses = card & (card - 1) != 0
    heedful = np.flatnonzero(chooses & (habit != Habit.CARELESS))
    card[heedful] = greedy_card(turn.at(heedful))
    patient = np.flatnonzero(chooses & (habit == Habit.PATIENT))
    card[patient] = _patient_card(turn.at(patient), card[patient])
    careless = np.flatnonzero(chooses & (habit == Habit.CARELESS))
    card[careless] = _any_card(turn.legal[careless], whim[careless])
    return card


def chances_of(card: int, turn: Turn) -> Floats:
    """How likely a player was to choose `card`: a row for each habit."""
    at_random = 1 / bits.count(turn.legal)
    greedy = greedy_card(turn)
    by_habit = np.stack([greedy == card, _patient_card(turn, greedy) == card, at_random])
    chances: Floats = (1 - SLIP) * by_habit + SLIP * at_random
    return chances


def _patient_card(turn: Turn, greedy: Ints) -> Ints:
    wanted = np.where(
        turn.led != 0, turn.winning & turn.led * ~turn.is_last, turn.legal & ~bits.TRUMPS
    )
    return np.where(wanted != 0, bits.highest(wanted | 1), greedy)


def _any_card(legal: Ints, whim: Floats) -> Ints:
    skipped = (whim * bits.count(legal)).astype(np.int64)
    for step in range(skipped.max(initial=0)):
        legal = np.where(skipped > step, legal & (legal - 1), legal)
    return bits.lowest(legal)
