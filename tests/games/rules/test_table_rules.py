from itertools import product
from random import Random

import pytest

from games.bots import BOTS
from games.rules.sight import seat_sight
from games.rules.table import (
    Finish,
    Rotation,
    closing_split,
    default_action,
    is_absent,
    places,
    plays_extra_hand,
    share_to_join,
    tricks_credited,
)
from tests.support.hands import after, dealt


def test_the_deal_passes_over_a_player_who_is_not_dealt_in():
    rotation, dealers = Rotation(chairs=4, first_dealer=2), []
    while rotation.hands_left(2, {0, 1, 2}):
        rotation = rotation.passed({0, 1, 2})
        dealers.append(rotation.dealer)
    assert dealers == [2, 0, 1, 2, 0, 1]


@pytest.mark.parametrize("dealt_in", [{0, 1, 2, 3, 4}, {1, 4}, {0, 2, 3}])
@pytest.mark.parametrize("first_dealer", range(5))
def test_the_hands_left_are_the_steps_left_at_which_somebody_sits(first_dealer, dealt_in):
    for steps in range(-1, 18):
        ahead = [(first_dealer + step) % 5 for step in range(steps + 1, 15)]
        left = Rotation(5, first_dealer, steps).hands_left(3, dealt_in)
        assert left == sum(chair in dealt_in for chair in ahead)


def test_a_carried_bank_earns_at_most_three_more_hands():
    assert [plays_extra_hand(40, played) for played in range(4)] == [True, True, True, False]
    assert not plays_extra_hand(0, 0)


def test_odd_chips_go_clockwise_from_the_dealers_left():
    assert closing_split(42, players=4, dealer=2) == (11, 10, 10, 11)
    assert closing_split(90, players=3, dealer=0) == (30, 30, 30)


def test_the_shares_of_a_split_add_up_and_differ_by_at_most_one_chip():
    for bank, players in product(range(100), range(2, 8)):
        for dealer in range(players):
            shares = closing_split(bank, players, dealer)
            from_the_left = [*shares[dealer + 1 :], *shares[: dealer + 1]]
            assert (sum(shares), from_the_left) == (bank, sorted(shares, reverse=True))
            assert max(shares) - min(shares) <= 1


def test_a_newcomers_share_is_rounded_up():
    assert (share_to_join(40, 3), share_to_join(40, 4)) == (14, 10)


def test_places_go_by_stack_then_tricks_and_are_shared():
    assert places([Finish(500, 4), Finish(520, 0), Finish(500, 4), Finish(500, 3)]) == (2, 1, 2, 4)


def test_the_absent_come_below_everybody_present():
    assert places([Finish(900, 9, absent=True), Finish(0, 0)]) == (2, 1)


def test_absence_takes_more_than_half_of_the_decisions():
    assert (is_absent(10, 5), is_absent(10, 6), is_absent(0, 0)) == (False, True, False)


def test_a_gorb_counts_three_tricks():
    hand = after(dealt("6S 7S 8S 9H 6D", "AS KS QS 6H 7H", turned="9S"), "keep keep")
    assert tricks_credited(hand) == (0, 3)


@pytest.mark.parametrize(
    ("before", "clock", "greedy"),
    [
        ("", "keep", "keep"),
        ("keep keep", "7H", "6S"),  # plain before trump, hearts before diamonds; the trump leads
        ("keep keep 7D", "6D", "8D"),  # wins as cheaply as it can
        ("keep keep AD", "6D", "6D"),  # cannot win, so sheds its lowest
    ],
)
def test_what_the_clock_and_the_greedy_bot_play(before, clock, greedy):
    hand = after(dealt("6S 7D 7H AD 7C", "6D 8D KD 6H 6C", turned="9S"), before)
    sight = seat_sight(hand, hand.turn)
    assert str(default_action(sight)) == clock
    assert str(BOTS["greedy"](sight, Random(0))) == greedy
