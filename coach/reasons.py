"""Finds why one choice is better than another. It is pure, and sees only what the seat saw.

The coach's figures come from sampling, which gives no reasons. So a reason here is a fact that can
be checked, and that sets the better choice apart from the worse. If there is none, it says so.
`coach.explanations` puts a reason into words.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from coach.evaluation import Choice
from games.rules.cards import DECK, Action, Call, Card, Suit, beats, parse_action, strength
from games.rules.hand import TRICKS_TO_WIN, best_play, has_gorb
from games.rules.settlement import half
from games.rules.sight import SeatSight


class Why(StrEnum):
    """The kinds of reason. The values are public: the API shows them."""

    FORCED = "forced"
    CLOSE = "close"
    """No other choice is clearly worse, or the one that was played is not."""
    HOLDS_GORB = "holds_gorb"
    LONGEST_SUIT = "longest_suit"
    PRICE_OF_CHANGE = "price_of_change"
    MORE_TRUMPS = "more_trumps"
    THIRD_TRICK = "third_trick"
    STOPS_THIRD_TRICK = "stops_third_trick"
    SURE_TRICK = "sure_trick"
    CHEAPER_TRICK = "cheaper_trick"
    BEATS_THE_TABLE = "beats_the_table"
    LOST_TRICK = "lost_trick"
    HOLDS_BACK = "holds_back"
    LEAVES_THE_TRICK = "leaves_the_trick"
    EMPTIES_SUIT = "empties_suit"
    TOP_OF_SUIT = "top_of_suit"
    DRAWS_TRUMPS = "draws_trumps"
    SAVES_TRUMP = "saves_trump"
    HARDER_TO_BEAT = "harder_to_beat"
    SAMPLING = "sampling"
    """No plain fact sets the choice apart. It only did better over the sampled deals."""


@dataclass(frozen=True)
class Reason:
    why: Why
    better: Action
    worse: Action | None = None
    figures: dict[str, int] = field(default_factory=dict)


def reason_for(sight: SeatSight, choices: Sequence[Choice], played: str | None = None) -> Reason:
    """Explain the first of `choices`: against `played`, or else against the nearest faulty one."""
    best, *others = choices
    better = parse_action(best.action)
    if not others:
        return Reason(Why.FORCED, better)
    rivals = [each for each in others if each.action == played] or others
    if faulty := next((each for each in rivals if each.is_faulty), None):
        return contrast(sight, better, parse_action(faulty.action))
    return Reason(Why.CLOSE, better, parse_action(rivals[0].action) if len(rivals) == 1 else None)


def contrast(sight: SeatSight, better: Action, worse: Action) -> Reason:
    """Return the weightiest fact in favour of `better`. Both must be legal for the seat now."""
    if isinstance(better, Card) and isinstance(worse, Card):
        figures = {"few": len(threats(sight, better)), "many": len(threats(sight, worse))}
        return Reason(_for_a_card(sight, better, worse), better, worse, figures)
    trump, bank = sight.public.trump, sight.public.stakes
    held = {suit: sum(card.suit is suit for card in sight.cards) for suit in Suit}
    unseen = _unseen(sight)
    helpful = sum(held[card.suit] > held[trump] for card in unseen)
    if better is Call.CHANGE:
        why = Why.MORE_TRUMPS if helpful else Why.SAMPLING
    elif has_gorb(sight.cards, trump):
        why = Why.HOLDS_GORB
    else:
        why = Why.PRICE_OF_CHANGE if helpful else Why.LONGEST_SUIT
    figures = {"helpful": helpful, "unseen": len(unseen), "half": half(bank)}
    return Reason(why, better, worse, figures)


def _for_a_card(sight: SeatSight, better: Card, worse: Card) -> Why:
    public, trump = sight.public, sight.public.trump
    is_cheaper = strength(better, trump)[:2] < strength(worse, trump)[:2]
    is_sure, other_is_sure = (_is_sure(sight, card) for card in (better, worse))
    leads, other_leads = (_takes_the_lead(sight, card) for card in (better, worse))

    if is_sure and public.tricks[sight.seat] == TRICKS_TO_WIN - 1:
        return Why.THIRD_TRICK
    if leads and not other_leads:
        if public.tricks[best_play(public.trick, trump).seat] == TRICKS_TO_WIN - 1:
            return Why.STOPS_THIRD_TRICK
        return Why.SURE_TRICK if is_sure else Why.BEATS_THE_TABLE
    if is_sure and not other_is_sure:
        return Why.SURE_TRICK
    if is_sure:
        return Why.CHEAPER_TRICK if is_cheaper else Why.SAMPLING
    if not leads:
        if other_leads:
            return Why.LEAVES_THE_TRICK
        if is_cheaper:
            return Why.LOST_TRICK
        return Why.EMPTIES_SUIT if _only_one_empties(sight, better, worse) else Why.SAMPLING
    if not public.trick and (why := _for_a_lead(sight, better, worse)):
        return why
    if len(threats(sight, better)) < len(threats(sight, worse)):
        return Why.HARDER_TO_BEAT
    return Why.HOLDS_BACK if is_cheaper else Why.SAMPLING


def _for_a_lead(sight: SeatSight, better: Card, worse: Card) -> Why | None:
    trump = sight.public.trump
    if better.suit is trump:
        are_out = any(card.suit is trump for card in _possible_later(sight))
        return Why.DRAWS_TRUMPS if are_out and worse.suit is not trump else None
    is_top, other_is_top = (
        all(each.suit is not card.suit for each in threats(sight, card)) for card in (better, worse)
    )
    if is_top and not other_is_top:
        return Why.TOP_OF_SUIT
    if worse.suit is trump:
        return Why.SAVES_TRUMP
    return Why.EMPTIES_SUIT if _only_one_empties(sight, better, worse) else None


def _only_one_empties(sight: SeatSight, better: Card, worse: Card) -> bool:
    """Whether `better` alone is the last of its suit, in a hand that could then trump that suit."""
    suits = [card.suit for card in sight.cards]
    trump = sight.public.trump
    is_the_last = suits.count(better.suit) == 1 < suits.count(worse.suit)
    return is_the_last and better.suit is not trump and trump in suits


def _takes_the_lead(sight: SeatSight, card: Card) -> bool:
    trick, trump = sight.public.trick, sight.public.trump
    return not trick or beats(card, best_play(trick, trump).card, trump)


def _is_sure(sight: SeatSight, card: Card) -> bool:
    return _takes_the_lead(sight, card) and not threats(sight, card)


def threats(sight: SeatSight, card: Card) -> set[Card]:
    """Return the unseen cards with which a later player in this trick might beat `card`."""
    return {each for each in _possible_later(sight) if beats(each, card, sight.public.trump)}


def _possible_later(sight: SeatSight) -> set[Card]:
    """Return the unseen cards that those who are still to play in this trick might hold."""
    public, players = sight.public, len(sight.public.held)
    later = [(sight.seat + step) % players for step in range(1, players - len(public.trick))]
    suits = {suit for seat in later for suit in set(Suit) - _lacks(sight, seat)}
    return {each for each in _unseen(sight) if each.suit in suits}


def _lacks(sight: SeatSight, seat: int) -> set[Suit]:
    """Return the suits that a seat has shown it is out of, by not following or not trumping."""
    trump, lacks = sight.public.trump, set()
    for trick in sight.public.taken:
        led, played = trick.plays[0].card.suit, dict(trick.plays)[seat].suit
        if played is not led:
            lacks |= {led} if played is trump else {led, trump}
    return lacks


def _unseen(sight: SeatSight) -> set[Card]:
    public = sight.public
    plays = [*public.trick, *(play for trick in public.taken for play in trick.plays)]
    return set(DECK) - {*sight.cards, *public.turned, *(play.card for play in plays)}
