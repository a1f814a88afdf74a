"""Bots that look no further than the trick on the table."""

from random import Random

from games.rules.cards import Action, Call, Card, beats, strength
from games.rules.hand import best_play
from games.rules.sight import SeatSight


def random(sight: SeatSight, rng: Random) -> Action:
    """Any legal action, each as likely as the next."""
    return rng.choice(sight.legal)


def greedy(sight: SeatSight, rng: Random) -> Action:
    """Keep trump, lead the strongest card, win as cheaply as possible, else shed the lowest."""
    trump, trick = sight.public.trump, sight.public.trick
    cards = [action for action in sight.legal if isinstance(action, Card)]
    if not cards:
        return Call.KEEP
    cards.sort(key=lambda card: strength(card, trump))
    if not trick:
        return cards[-1]
    best = best_play(trick, trump).card
    return next((card for card in cards if beats(card, best, trump)), cards[0])
