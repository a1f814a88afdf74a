import pytest
from django.db.models import Sum

from banks import ledger
from banks.models import Posting, Reason
from games import verification
from games.house_bots import house_bots
from games.lifecycle import closing
from games.models import Hand
from games.rules.cards import Call
from tests.support.club import look, members, play, play_out, table_of

pytestmark = pytest.mark.django_db


def test_everybody_deals_once_in_each_rotation(clock):
    table = table_of(members(2), rotations=3)
    play_out(table, clock)
    assert [hand.dealer for hand in table.hands.order_by("number")] == [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize("players", range(2, 8))
def test_a_table_of_any_size_closes_with_its_books_straight(clock, players):
    table = table_of(house_bots("random", players), stack=60)
    play_out(table, clock)
    last = table.hands.latest("number")
    assert (
        table.seats.aggregate(sum=Sum("final_stack"))["sum"] + last.result["carried"]
        == 60 * players
    )
    assert ledger.balance(table.mint_id) == 0
    assert list(verification.problems()) == []


def test_a_bank_still_carried_after_three_extra_hands_is_split(clock):
    for series in range(1, 30):
        table = table_of(house_bots("greedy", 7), deal_series=f"{series:02x}")
        play_out(table, clock)
        if carried := table.hands.latest("number").result["carried"]:
            break
    assert table.hands.count() == 7 + 3
    shares = [each.amount for each in Posting.objects.get(reason=Reason.SPLIT).transfers.all()]
    assert (sum(shares), len(shares)) == (carried, 7)
    assert max(shares) - min(shares) <= 1


def test_a_table_closes_when_only_one_can_pay_the_ante(clock):
    table = table_of(members(2), stack=10, rotations=5)
    play_out(table, clock)
    assert table.hands.count() == 1
    assert sorted(table.seats.values_list("place", "final_stack")) == [(1, 20), (2, 0)]


def test_a_player_whom_the_clock_played_for_comes_last(clock):
    people = members(3)
    for sleeper in people:  # the same deals each time, so one of them has the best cards
        table = table_of(people)
        play_out(table, clock, asleep=[sleeper])
        assert table.seats.get(player=sleeper.player).place == 3


def test_a_table_closed_in_mid_hand_keeps_its_cards_hidden(clock):
    table = table_of(members(3))
    play(table, Call.CHANGE)
    closing.close_now(table.pk)
    assert (look(table).to_move, look(table).bank, Hand.objects.shown().count()) == (None, 0, 0)
    assert list(verification.problems()) == []


def test_deals_are_fresh_unless_tables_share_a_series(clock):
    people = members(2)
    seeds = [look(table_of(people, deal_series=each)).hand.seed for each in ("", "", "ab", "ab")]
    assert len(set(seeds)) == 3
    assert seeds[2] == seeds[3]
