"""The 36 cards, and the two calls a player can make about trump."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class Rank(IntEnum):
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return _NAMES[self]


class Call(StrEnum):
    KEEP = "keep"
    CHANGE = "change"


Action = Card | Call

DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)

_NAMES = {
    card: f"{card.rank.value if card.rank <= Rank.TEN else card.rank.name[0]}{card.suit}"
    for card in DECK
}
_SUIT_ORDER = {suit: index for index, suit in enumerate(Suit)}
_ACTIONS: dict[str, Action] = {str(action): action for action in (*DECK, *Call)}


def parse_action(text: object) -> Action:
    """Read `"10H"`, `"keep"` and the like, or raise ValueError."""
    if isinstance(text, str) and text in _ACTIONS:
        return _ACTIONS[text]
    raise ValueError(f"{text!r:.40} is neither a card nor keep nor change")


def strength(card: Card, trump: Suit) -> tuple[bool, Rank, int]:
    """Sort key from the lowest card up: plain suits before trumps, by rank, then S H D C."""
    return card.suit is trump, card.rank, _SUIT_ORDER[card.suit]


def beats(card: Card, best: Card, trump: Suit) -> bool:
    """Whether `card` takes a trick from `best`, the card that leads it so far."""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trump
