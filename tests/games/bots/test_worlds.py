from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from games.bots import bits, habits, worlds
from games.bots.simple import greedy
from games.rules.cards import DECK, Call, Suit
from games.rules.hand import HandState
from games.rules.sight import seat_sight
from tests.support.positions import cards, position, random_turns


def sampled(hand, wanted):
    return worlds.sample(seat_sight(hand, hand.turn), np.random.default_rng(1), wanted)


def unpacked(mask, trump):
    return [card for card, bit in bits.BITS[trump].items() if bit & int(mask)]


def plays_of(hand):
    return [play for trick in (*(each.plays for each in hand.taken), hand.trick) for play in trick]


def replayed_with(hand, masks):
    """The same actions under the real rules, had the seats held these cards."""
    players, plays = hand.deal.players, plays_of(hand)
    held = {
        seat: unpacked(masks[(seat - hand.turn) % players], hand.trump)
        + [play.card for play in plays if play.seat == seat]
        for seat in range(players)
    }
    top = [held[seat][lap] for lap in range(5) for seat in hand.deal.order] + list(hand.turned)
    deal = replace(hand.deal, deck=(*top, *(card for card in DECK if card not in top)))
    calls = [Call.KEEP] * len(hand.kept) + [Call.CHANGE] * (hand.changer is not None)
    return HandState.replay(deal, calls + [play.card for play in plays])


@pytest.mark.parametrize("players", range(2, 8))
def test_in_every_world_the_rules_allow_all_that_was_seen(players):
    for seed in range(3):
        for hand in random_turns(players, seed):
            for masks in sampled(hand, 5).hands.T:
                seen = seat_sight(replayed_with(hand, masks), hand.turn)
                assert seen.public == seat_sight(hand, hand.turn).public
                assert set(seen.cards) == set(hand.cards[hand.turn])


def test_a_discard_shows_a_void_in_trumps_too():
    hand = position(["AH 6H 7H 8S 9S", "6D 7D 8D 9D 10D"], "6C", played="AH 6D")
    could_hold = unpacked(np.bitwise_or.reduce(sampled(hand, 200).hands[1]), Suit.CLUBS)
    assert {card.suit for card in could_hold} == {Suit.SPADES, Suit.DIAMONDS}


def test_nobody_holds_a_gorb_once_play_has_begun():
    hand = position(["6H 7H 8H 9H 10H", "6D 7D 8D 9D 10D"], "6C").after(Call.KEEP)
    before, after = (sampled(each, 3000).hands[1] for each in (hand, hand.after(Call.KEEP)))
    assert any(before & bits.GORB == bits.GORB)
    assert not any(after & bits.GORB == bits.GORB)


def test_the_deals_that_the_rules_allow_are_equally_likely(monkeypatch):
    """Two rivals have different voids, which a dealer without weights would get wrong."""
    monkeypatch.setattr(habits, "chances_of", lambda card, turn: 1)
    hands = ["AH AD KD QD 6S", "6C 6D 7D 7C 8C", "6H 8D 7S 8S 9S"]
    hand = position(hands, "9C", played="AH 6C 6H 7C 7S 6S 6D 8D AD")
    unseen = set(DECK) - {*hand.cards[0], *hand.turned, *(play.card for play in plays_of(hand))}
    deals = [
        first
        for first in combinations([card for card in unseen if card.suit is not Suit.HEARTS], 2)
        for second in combinations([card for card in unseen if card.suit is not Suit.CLUBS], 2)
        if not set(first) & set(second)
    ]
    found = sampled(hand, 40_000)
    for trumps in range(3):
        expected = sum([card.suit for card in first].count(Suit.CLUBS) == trumps for first in deals)
        share = found.weights[bits.count(found.hands[1] & bits.TRUMPS) == trumps].sum()
        assert share == pytest.approx(expected / len(deals), abs=0.008)


def test_a_trick_let_go_makes_a_higher_card_less_likely():
    hand = position(["KH 6S 7S 8S 9S", "6H 7D 8D 9D 10D"], "6C", played="KH 6H")
    found = sampled(hand, 5000)

    def chance_of(card):
        return found.weights[found.hands[1] & bits.mask(cards(card), Suit.CLUBS) != 0].sum()

    assert 0 < chance_of("AH") < chance_of("AD") / 3


@pytest.mark.parametrize("players", [2, 4, 7])
def test_the_greedy_habit_is_the_greedy_bot(players):
    for hand in (hand for seed in range(20) for hand in random_turns(players, seed)):
        if not hand.to_ask:
            sight = seat_sight(hand, hand.turn)
            held = np.array([bits.mask(sight.cards, hand.trump)])
            turn = worlds.turn_after(hand.trick, sight.public, held)
            assert set(unpacked(turn.legal[0], hand.trump)) == set(hand.legal)
            assert unpacked(habits.greedy_card(turn)[0], hand.trump) == [greedy(sight, None)]
