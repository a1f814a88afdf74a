"""The coach's reasons. Each must be true of the cards as they really lie."""

from itertools import permutations

import pytest
from django.utils import translation

from coach.evaluation import Choice
from coach.explanations import sentence
from coach.reasons import Reason, Why, contrast, reason_for
from games.rules.cards import Card, beats, parse_action, strength
from games.rules.hand import best_play, has_gorb
from games.rules.sight import seat_sight
from tests.support.positions import position, random_turns

HANDS = ["AS 7S KD 6H 9H", "KS 8S 7D 8C 9C", "QS 9S AD JD 10C"]


def sight_of(state):
    return seat_sight(state, state.turn)


def ends_of_trick(state, count):
    """Yield every way in which the real cards can finish the trick."""
    if len(state.taken) > count:
        yield state
    else:
        for card in state.legal:
            yield from ends_of_trick(state.after(card), count)


def holds(reason, state):
    """Check what a reason's sentence says, with all the cards open."""
    why, better, worse, me, trump = reason.why, reason.better, reason.worse, state.turn, state.trump
    suits = [card.suit for card in state.cards[me]]
    if not isinstance(better, Card):
        unseen = [c for c in state.deal.deck if c not in (*state.cards[me], *state.turned)]
        more = sum(suits.count(card.suit) > suits.count(trump) for card in unseen)
        return {
            Why.HOLDS_GORB: has_gorb(state.cards[me], trump),
            Why.LONGEST_SUIT: not more,
            Why.MORE_TRUMPS: (more, len(unseen)) == (reason.figures["helpful"], 30),
        }.get(why, True)

    def tops(card):
        return (
            best_play(state.after(card).trick or state.after(card).taken[-1].plays, trump).card
            == card
        )

    ends = list(ends_of_trick(state.after(better), len(state.taken)))
    always_takes = all(end.taken[-1].taker == me for end in ends)
    is_weaker = strength(better, trump) < strength(worse, trump)
    others = [card for seat, held in enumerate(state.cards) if seat != me for card in held]
    leader = best_play(state.trick, trump).seat if state.trick else me
    return {
        Why.THIRD_TRICK: all(end.outcome and end.outcome.winner == me for end in ends),
        Why.STOPS_THIRD_TRICK: tops(better) and not tops(worse) and state.tricks[leader] == 2,
        Why.SURE_TRICK: always_takes,
        Why.CHEAPER_TRICK: always_takes and is_weaker,
        Why.BEATS_THE_TABLE: tops(better) and not tops(worse),
        Why.LOST_TRICK: not tops(better) and not tops(worse) and is_weaker,
        Why.HOLDS_BACK: is_weaker,
        Why.LEAVES_THE_TRICK: not tops(better) and tops(worse),
        Why.EMPTIES_SUIT: suits.count(better.suit) == 1 and trump in set(suits) - {better.suit},
        Why.TOP_OF_SUIT: all(c.suit is trump for c in others if beats(c, better, trump)),
        Why.DRAWS_TRUMPS: not state.trick and better.suit is trump,
        Why.SAVES_TRUMP: worse.suit is trump and better.suit is not trump,
        Why.HARDER_TO_BEAT: reason.figures["few"] < reason.figures["many"],
        Why.SAMPLING: True,
    }[why]


def test_every_reason_is_true_however_the_hidden_cards_lie():
    met = set()
    for seed in range(120):
        for state in random_turns(2 + seed % 3, seed):
            for better, worse in permutations(state.legal, 2):
                reason = contrast(sight_of(state), better, worse)
                assert holds(reason, state), (reason, state)
                met.add(reason.why)
    assert met | {Why.HOLDS_GORB} == set(Why) - {Why.FORCED, Why.CLOSE}


@pytest.mark.parametrize(
    ("played", "better", "worse", "text"),
    [
        ("", "keep", "change", "no change could give you more trumps"),
        ("KD 7D", "AD", "JD", "The ace of diamonds takes this trick for certain."),
        ("AS", "8S", "KS", "so the eight of spades goes and the king of spades stays."),
        ("7S 8S", "9S", "QS", "The nine of spades is enough to take the trick, and the queen"),
    ],
)
def test_a_reason_is_one_plain_sentence(played, better, worse, text):
    sight = sight_of(position(HANDS, "7H", played))
    assert text in sentence(contrast(sight, parse_action(better), parse_action(worse)))


def test_a_gorb_in_hand_is_the_reason_to_keep():
    sight = sight_of(position(["AH KH QH 6S 7S", HANDS[1]], "7H"))
    assert contrast(sight, *sight.legal).why is Why.HOLDS_GORB


def test_the_best_is_set_against_what_was_played_and_only_if_that_was_clearly_worse():
    sight = sight_of(position(HANDS, "7H", "AS 8S 9S"))
    marks = {"7S": "best", "KD": "fine", "6H": "mistake", "9H": "blunder"}
    choices = [Choice(action, 0, 0, 0, mark) for action, mark in marks.items()]
    against = {each: reason_for(sight, choices, each) for each in (None, *marks)}
    assert [str(each.worse) for each in against.values()] == ["6H", "6H", "KD", "6H", "9H"]
    assert against["KD"].why is Why.CLOSE
    assert reason_for(sight, choices[:1]).why is Why.FORCED
    level = reason_for(sight, [choices[0], choices[1], Choice("6H", 0, 0, 0, "best")])
    assert sentence(level) == "The seven of spades will do, but your choice matters little here."


@pytest.mark.parametrize("why", Why)
def test_every_reason_has_words_in_both_languages(why):
    figures = dict.fromkeys(["few", "many", "helpful", "unseen", "half"], 1)
    reason = Reason(why, parse_action("AS"), parse_action("6H"), figures)
    assert sentence(reason).isascii()
    with translation.override("ru"):
        assert not any(each.isascii() and each.isalpha() for each in sentence(reason))
