"""Hands to put a bot in."""

from random import Random

from games.rules.cards import DECK, Call, parse_action
from games.rules.hand import Deal, HandState


def cards(text):
    return [parse_action(each) for each in text.split()]


def position(hands, stock, played="", carried=0):
    """Seat 0 leads. Everybody keeps the trump if any card has been `played`."""
    dealt = [card for row in zip(*map(cards, hands), strict=True) for card in row] + cards(stock)
    deck = (*dealt, *(card for card in DECK if card not in dealt))
    deal = Deal(len(hands) - 1, 10, carried, (500,) * len(hands), deck)
    return HandState.replay(deal, [Call.KEEP] * len(deal.askable) * bool(played) + cards(played))


def random_turns(players, seed):
    """Each turn of a hand that is played at random, changes of trump included."""
    rng = Random(seed)
    deal = Deal(seed % players, 10, 0, (500,) * players, tuple(rng.sample(DECK, len(DECK))))
    hand = HandState.begin(deal)
    while hand.turn is not None:
        yield hand
        hand = hand.after(rng.choice(hand.legal))
