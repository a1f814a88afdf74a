import pytest

from games.rules.cards import DECK, Suit
from games.rules.hand import Deal, HandState, IllegalActionError, Phase, Win
from games.rules.settlement import Settlement, settle
from tests.support.hands import actions, after, dealt

STRONG = "AS KS QS 6H 7H"
WEAK = "6S 7S 8S 9H 6D"


def test_cards_go_one_at_a_time_from_the_dealers_left():
    hand = HandState.begin(Deal(dealer=1, ante=1, carried=0, stacks=(9, 9, 9), deck=DECK))
    assert hand.cards[2] == actions("6S 9S QS 6H 9H")
    assert hand.cards[1] == actions("8S JS AS 8H JH")
    assert hand.turned == actions("QH")
    assert hand.turn == 2


def test_three_tricks_take_the_bank_and_play_stops():
    hand = after(dealt(STRONG, WEAK, turned="6C", carried=5), "keep keep AS 6S KS 7S QS 8S")
    assert (hand.outcome.winner, hand.outcome.by) == (0, Win.TRICKS)
    assert (hand.stacks, hand.bank, hand.legal) == ((115, 90), 0, ())


def test_antes_are_paid_once_trump_is_settled():
    hand = after(dealt(STRONG, WEAK, turned="6C"), "keep")
    assert (hand.stacks, hand.bank) == ((100, 100), 0)
    hand = after(hand, "keep")
    assert (hand.stacks, hand.bank) == ((90, 90), 20)


def test_the_first_change_ends_the_asking_and_binds_everybody():
    hand = after(dealt(STRONG, WEAK, turned="6C AD"), "change")
    assert (hand.phase, hand.trump, hand.changer, hand.turn) == (Phase.TRICKS, Suit.DIAMONDS, 0, 0)


def test_a_second_card_of_the_same_suit_still_makes_a_changer():
    hand = after(dealt(STRONG, WEAK, turned="6C 7C"), "change AS 6S KS 7S QS 8S")
    assert (hand.stacks, hand.bank) == ((100, 90), 10)


@pytest.mark.parametrize(("stack", "asked"), [(20, (0, 1)), (19, (1,))])
def test_only_those_who_could_pay_the_penalty_are_asked(stack, asked):
    assert dealt(STRONG, WEAK, turned="6C", stacks=(stack, 100)).to_ask == asked


def test_nobody_is_asked_at_seven_seats():
    hand = HandState.begin(Deal(dealer=6, ante=1, carried=0, stacks=(99,) * 7, deck=DECK))
    assert (hand.phase, hand.turn, hand.bank) == (Phase.TRICKS, 0, 7)


def test_a_gorb_wins_once_trump_is_final():
    hand = dealt(STRONG, WEAK, turned="9S 6C")
    assert after(hand, "keep").outcome is None
    won = after(hand, "keep keep")
    assert (won.outcome.by, won.stacks, won.tricks) == (Win.GORB, (110, 90), (0, 0))


def test_a_change_can_spoil_a_gorb_or_make_one():
    assert after(dealt(STRONG, WEAK, turned="9S 6C"), "keep change").outcome is None
    made = after(dealt(STRONG, WEAK, turned="6C 9S"), "keep change")
    assert (made.outcome.winner, made.stacks, made.bank) == (0, (110, 80), 10)


def test_the_turned_card_completes_no_gorb():
    assert after(dealt("AS KS JS 6H 7H", WEAK, turned="QS"), "keep keep").outcome is None


def test_a_trump_beats_the_led_suit_and_its_taker_leads():
    hand = after(dealt("AC KS QS 6H 7H", WEAK, turned="AD"), "keep keep AC 6D")
    assert (hand.tricks, hand.turn) == ((0, 1), 1)


def test_a_high_card_of_another_plain_suit_takes_nothing():
    hand = after(dealt("6C KS QS 6H 7H", "AS 7S 8S 9H AH", turned="AD"), "keep keep 6C AH")
    assert hand.tricks == (1, 0)


def test_a_bank_that_nobody_wins_is_carried():
    hand = dealt("AS KS 6H 7H 6D", "6S 7S AH KH 7D", "8S 9S 8H 9H AD", turned="6C")
    hand = after(hand, "keep keep keep AS 6S 8S KS 7S 9S 6H AH 8H KH 9H 7H 7D AD 6D")
    assert (hand.outcome.winner, hand.tricks, hand.bank) == (None, (2, 2, 1), 30)


@pytest.mark.parametrize(
    ("before", "action", "code"),
    [
        ("", "AC", "wrong_phase"),
        ("keep keep", "change", "wrong_phase"),
        ("keep keep", "6S", "card_not_held"),
        ("keep keep KS", "6D", "must_follow_suit"),
        ("keep keep AC", "9H", "must_play_trump"),
        ("change KS 6S QS 7S AC 9H", "keep", "hand_over"),
    ],
)
def test_an_illegal_action_names_its_fault(before, action, code):
    hand = after(dealt("AC KS QS 6H 7H", WEAK, turned="AD 6C"), before)
    with pytest.raises(IllegalActionError, match=code):
        after(hand, action)


@pytest.mark.parametrize(
    ("winner", "changer", "payout", "penalty", "carried"),
    [
        (0, None, 45, 0, 0),
        (0, 0, 22, 0, 23),
        (0, 1, 45, 22, 22),
        (None, None, 0, 0, 45),
        (None, 0, 0, 22, 67),
    ],
)
def test_settlement_of_an_odd_bank(winner, changer, payout, penalty, carried):
    assert settle(45, winner, changer) == Settlement(payout, penalty, carried)
