"""Hands written out card by card."""

from games.rules.cards import DECK, parse_action
from games.rules.hand import Deal, HandState


def actions(text):
    return tuple(parse_action(word) for word in text.split())


def dealt(*held, turned, ante=10, carried=0, stacks=None):
    """A hand where the last seat deals, so seat 0 speaks first."""
    top = [card for lap in zip(*map(actions, held), strict=True) for card in lap]
    top += actions(turned)
    deck = (*top, *(card for card in DECK if card not in top))
    return HandState.begin(Deal(len(held) - 1, ante, carried, stacks or (100,) * len(held), deck))


def after(hand, text):
    for action in actions(text):
        hand = hand.after(action)
    return hand
