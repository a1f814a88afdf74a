"""Sets of cards as integers, so that NumPy can play thousands of deals at once.

A card's bit depends on trump: the stronger the card, the higher its bit. So the same arithmetic
serves every trump, and one card beats another of its suit by being the larger number.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import DECK, Card, Suit, strength

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


def _bits_under(trump: Suit) -> dict[Card, int]:
    ordered = sorted(DECK, key=lambda card: strength(card, trump))
    return {card: 1 << place for place, card in enumerate(ordered)}


BITS = {trump: _bits_under(trump) for trump in Suit}


def mask(cards: Iterable[Card], trump: Suit) -> int:
    return sum(BITS[trump][card] for card in cards)


def suit_mask(suit: Suit, trump: Suit) -> int:
    return mask((card for card in DECK if card.suit is suit), trump)


TRUMPS = suit_mask(Suit.CLUBS, Suit.CLUBS)
GORB = 0b111 << (len(DECK) - 3)

_SUITS = np.array([suit_mask(card.suit, Suit.CLUBS) for card in BITS[Suit.CLUBS]])


def count(cards: Ints) -> Ints:
    return np.bitwise_count(cards).astype(np.int64)


def place(card: Ints) -> Ints:
    """From 0 for the weakest card to 35 for the ace of trumps."""
    return count(card - 1)


def suit_of(card: Ints) -> Ints:
    return _SUITS[place(card)]


def lowest(cards: Ints) -> Ints:
    return cards & -cards


def highest(cards: Ints) -> Ints:
    places: Ints = np.frexp(cards)[1].astype(np.int64) - 1
    return 1 << places


def above(card: Ints) -> Ints:
    return -2 * card


def either(cards: Ints, otherwise: Ints) -> Ints:
    chosen: Ints = cards | otherwise * (cards == 0)  # np.where is slower on a random choice
    return chosen


def playable(held: Ints, led: Ints) -> Ints:
    """`led` is the suit that was led, or 0 for whoever leads."""
    return either(held & led, either(held & TRUMPS * (led != 0), held))


def retrumped(cards: Ints, old: Suit, new: Suit) -> Ints:
    """The same cards, under another trump."""
    moved = np.zeros_like(cards)
    for card, bit in BITS[old].items():
        moved |= (cards & bit != 0) * BITS[new][card]
    return moved
