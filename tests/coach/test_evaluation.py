import pytest

from coach import evaluation
from coach.evaluation import Mark, mark_for
from games.rules.cards import DECK, Call, parse_action
from games.rules.hand import Deal, HandState
from games.rules.sight import seat_sight


def heads_up(mine, theirs, turned):
    """Seat 1 holds `mine`, and speaks and leads first. The bank is 20."""
    dealt = [card for pair in zip(mine.split(), theirs.split(), strict=True) for card in pair]
    top = [parse_action(card) for card in (*dealt, turned)]
    deck = (*top, *(card for card in DECK if card not in top))
    return HandState.begin(Deal(0, 10, 0, (500, 500), deck))


GORB = heads_up("AH KH QH 6S 7S", "6C 7C 8C 9C 10C", "6H")


@pytest.mark.parametrize(
    ("shortfall", "noise", "mark"),
    [
        (0, 0, Mark.BEST),
        (2.9, 0, Mark.FINE),
        (3, 0.5, Mark.INACCURACY),
        (7.5, 0.5, Mark.MISTAKE),
        (15, 0.5, Mark.BLUNDER),
        (15, 5, Mark.FINE),
    ],
)
def test_a_mark_needs_a_loss_that_matters_and_is_beyond_noise(shortfall, noise, mark):
    assert mark_for(shortfall, noise, bank=100) is mark


def test_throwing_away_a_gorb_is_a_blunder():
    keep, change = evaluation.choices(seat_sight(GORB, 1), ante=10)
    assert (keep.action, keep.chips, keep.mark) == ("keep", 10, "best")
    assert (change.mark, change.shortfall) == (
        "blunder",
        pytest.approx(10 - change.chips, abs=0.01),
    )
    assert evaluation.worth_of_cards(seat_sight(GORB, 1)) == 10


def test_cards_that_come_to_the_same_are_never_marked():
    hand = heads_up("6S 7S 8S 9S 10S", "6C 7C 8C 9C 10C", "6H").after(Call.KEEP).after(Call.KEEP)
    for sample in "abc":
        choices = evaluation.choices(seat_sight(hand, 1), 10, sample, worlds=200)
        assert [choice.is_faulty for choice in choices] == [False] * 5


def test_hidden_cards_change_no_figure():
    mine = "AS 9H 7D JC 6C"
    one, other = (heads_up(mine, held, "6H") for held in ("AH KH 10H KS AD", "6S 7S 8S 6D 7C"))
    assert evaluation.choices(seat_sight(one, 1), 10) == evaluation.choices(
        seat_sight(other, 1), 10
    )


def test_what_was_given_up_is_measured_on_other_deals_than_those_that_chose_the_best():
    sight = seat_sight(GORB, 1)
    first = evaluation.choices(sight, 10)[1]
    second = evaluation.given_up(sight, Call.CHANGE, "keep")
    assert 0.002 < abs(second - first.shortfall) < 6 * first.noise
