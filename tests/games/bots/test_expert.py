from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from games.bots import habits
from games.bots.appraisal import appraise
from games.bots.expert import expert
from games.bots.simple import greedy
from games.rules.cards import DECK, Call
from games.rules.hand import HandState
from games.rules.sight import seat_sight
from tests.support.positions import cards, position, random_turns


def sight_of(hand, **options):
    return seat_sight(hand, hand.turn, **options)


def chips_by_action(hand, worlds=1000, seed=0, **options):
    appraised = appraise(sight_of(hand, **options), Random(seed), worlds)
    return {str(each.action): each.chips for each in appraised}


@pytest.mark.parametrize("players", range(2, 8))
def test_every_legal_action_is_appraised_best_first(players):
    for hand in random_turns(players, players):
        appraised = appraise(sight_of(hand), Random(0), 30)
        assert sorted(str(each.action) for each in appraised) == sorted(map(str, hand.legal))
        chips = [each.chips for each in appraised]
        assert chips == sorted(chips, reverse=True)
        assert [each.shortfall for each in appraised] == [chips[0] - each for each in chips]


@pytest.mark.parametrize("players", [2, 4, 7])
def test_hidden_cards_cannot_change_its_choice(players):
    rng = Random(players)
    for hand in random_turns(players, 1):
        others = [
            card for seat, held in enumerate(hand.cards) if seat != hand.turn for card in held
        ]
        hidden = others + list(hand.deal.stock[len(hand.turned) :])
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        twin = replace(
            hand,
            deal=replace(hand.deal, deck=tuple(swap.get(card, card) for card in hand.deal.deck)),
            cards=tuple(tuple(swap.get(card, card) for card in held) for held in hand.cards),
        )
        assert twin != hand or len(hidden) < 4
        assert expert(sight_of(twin), Random(7)) == expert(sight_of(hand), Random(7))
        assert chips_by_action(twin, 30) == chips_by_action(hand, 30)


def test_it_values_a_carried_bank_and_so_stops_a_player_with_two_tricks():
    # Seat 0 has two tricks, seat 1 one. Seat 2 can no longer win, and is last to play.
    hands = ["AH KH 6S 9D 7H", "6H 9H AS 7D 8D", "10H JH 7S 10D 6D"]
    hand = position(hands, "6C", played="AH 6H 10H 6S AS 7S 9H JH KH 9D 7D")
    assert (hand.tricks, hand.turn) == ((2, 1, 0), 2)
    chips = chips_by_action(hand)
    assert chips["6D"] == 0
    assert 0 < chips["10D"] <= 10
    assert expert(sight_of(hand), Random(0)) == cards("10D")[0]
    assert set(chips_by_action(hand, carries=False).values()) == {0}


def test_a_bank_that_nobody_can_win_is_worth_a_share():
    hands = ["AH 6S 6D 7H 7C", "6H AS 7D 8H 8C", "9H 7S AD 10H 9C", "JH 8S 8D KH 10C"]
    played = "6S AS 7S 8S 7D AD 8D 6D 9H JH AH 6H 7H 8H 10H"
    hand = position(hands, "6C", played, carried=60)
    assert chips_by_action(hand)["KH"] == pytest.approx(100 / 4)


def test_heads_up_it_changes_trump_when_it_holds_none_and_keeps_a_good_hand():
    rival = "6D 7D 8D 9D 10D"
    assert expert(sight_of(position(["JH 7H QS 9S JD", rival], "6C")), Random(0)) is Call.CHANGE
    assert expert(sight_of(position(["AC KC 8H AS 10H", rival], "6C")), Random(0)) is Call.KEEP


def test_a_change_does_not_pay_at_a_bigger_table():
    hands = ["6H 7H 8S 9S 6D", "AH KH QH JH 10H", "7D 8D 9D 10D JD", "AS KS QS JS 10S"]
    chips = chips_by_action(position(hands, "6C"))
    assert chips["change"] < 0 < chips["keep"]


def test_a_gorb_is_worth_the_bank():
    hand = position(["AC KC QC 6H 7H", "6D 7D 8D 9D 10D"], "6C", carried=30)
    assert chips_by_action(hand)["keep"] == pytest.approx(50)


def test_the_noise_that_it_states_is_the_noise_that_it_has():
    hand = position(["AH 9C 10S 7D QD", "6D 8D 9D 10D JD"], "6C").after(Call.KEEP).after(Call.KEEP)
    runs = [appraise(sight_of(hand), Random(seed), 300) for seed in range(40)]
    leads = [{str(each.action): each for each in run} for run in runs]
    best = max(leads[0], key=lambda card: fmean(run[card].chips for run in leads))
    gaps = [run[best].chips - run["7D"].chips for run in leads]
    assert stdev(gaps) == pytest.approx(fmean(run["7D"].noise for run in leads), rel=0.4)


def test_what_it_expects_is_what_it_gets_from_rivals_who_play_as_it_assumes(monkeypatch):
    """A search that peeped at the cards on later turns would expect more."""
    monkeypatch.setattr(habits, "SHARES", np.array([1, 1e-9, 1e-9]))
    start = position(["AH 9C 10S 7D QD", "6D 8D 9D 10D JD"], "6C")
    mine, rng, won = start.cards[0], Random(0), []
    unseen = [card for card in DECK if card not in (*mine, *start.turned)]
    for _ in range(300):
        theirs = " ".join(map(str, rng.sample(unseen, 5)))
        hand = HandState.replay(
            position([" ".join(map(str, mine)), theirs], "6C").deal, [Call.KEEP] * 2
        )
        while hand.turn is not None:
            sight = sight_of(hand)
            is_mine = hand.turn == 0 and len(hand.legal) > 1
            hand = hand.after(
                appraise(sight, rng, 200)[0].action if is_mine else greedy(sight, rng)
            )
        won.append(hand.stacks[0] - 490)
    margin = 3 * stdev(won) / len(won) ** 0.5
    assert chips_by_action(start, 3000)["keep"] == pytest.approx(fmean(won), abs=margin)
