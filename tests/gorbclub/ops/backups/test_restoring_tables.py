"""After a restore nobody is dealt, or plays on with, cards that they have seen."""

import random

import pytest

from games.fairness import contributions
from games.lifecycle.closing import close_now
from games.models import Hand
from games.replays.replay import deal_proof_of
from games.rules.cards import Call
from gorbclub.ops import verification
from gorbclub.ops.backups.restore import reconciliation
from tests.support import club
from tests.support.club import look, members, public_view
from tests.support.restoring import header, lost
from tournaments.locking import locked
from tournaments.rounds import bulk_actions, progress
from tournaments.rounds.tables import release_next_deal

pytestmark = pytest.mark.usefixtures("db", "clock")


def stacks(table):
    live = look(table)
    return [live.stack_of(seat) for seat in live.seated], live.bank


def pay_the_antes(table):
    while Call.KEEP in look(table).state.legal:
        club.play(table, Call.KEEP)


@pytest.mark.parametrize("is_readable", [True, False])
def test_a_hand_that_went_on_is_called_off_and_its_dealer_deals_other_cards(clock, is_readable):
    table = club.table_of(members(3), deal_series="")
    pay_the_antes(table)
    assert stacks(table) == ([490] * 3, 30)
    with lost(is_readable=is_readable) as restore:
        club.play_out(table, clock)
        seen = set(Hand.objects.values_list("seed", flat=True))
        version = look(table).table.version
    assert stacks(table) == ([500] * 3, 0)
    assert (public_view(look(table))["hand"], look(table).table.version > version) == (None, True)
    assert "called off, with their antes returned: 1" in restore.said
    assert public_view(look(table))["called_off"]

    club.play_out(table, clock)
    assert not public_view(look(table))["called_off"]
    called_off, *played = Hand.objects.order_by("number")
    assert [hand.dealer for hand in (called_off, *played[:3])] == [0, 0, 1, 2]
    assert not seen & {hand.seed for hand in played}
    assert set(Hand.objects.shown()) == set(played)
    assert list(verification.problems()) == []


def test_a_hand_that_did_not_go_on_is_played_on_and_only_later_deals_are_marked(clock):
    anna, boris = members(2)
    table = club.table_of([anna, boris], deal_series="")
    club.play(table)
    before = look(table)
    contributions.contribute(table.pk, anna.player_id, before.table.commitment_id, "1" * 64)
    with lost():
        pass
    after = look(table)
    coming = public_view(after)["next_deal"]
    assert (after.state, coming["commitment"] != before.table.commitment_id) == (before.state, True)
    contributions.contribute(table.pk, anna.player_id, coming["commitment"], "2" * 64)
    club.play_out(table, clock)
    first, second = (deal_proof_of(hand, None) for hand in Hand.objects.order_by("number")[:2])
    assert (first["restored_at"], second["restored_at"]) == (None, coming["restored_at"])
    assert (second["proof"]["contributions"], bool(coming["restored_at"])) == (["2" * 64], True)


def test_a_move_leaves_the_table_exactly_as_it_was():
    table = club.table_of(members(2), deal_series="")
    before = public_view(look(table))
    reconciliation.reconcile(header(is_final=True), None, is_damaged=False)
    assert public_view(look(table)) == before


def test_restoring_the_same_backup_again_does_not_bring_the_hand_back():
    table = club.table_of(members(2), deal_series="")
    with lost(), lost():
        club.play(table)
    assert Hand.objects.get().is_called_off


def test_a_duplicate_deal_is_called_off_at_every_table_and_the_round_gets_a_new_seed(clock):
    cup = club.tournament_of(members(6), format="duplicate", table_size=2, round_count=1)
    club.start(cup, clock)
    quick, slow, _ = tables = club.open_tables(cup)

    def play_a_deal():
        for table in tables:
            club.play_out(table, clock)
        progress.advance(cup.pk)

    play_a_deal()  # which only waits for the first
    play_a_deal()
    club.play_out(quick, clock)
    pay_the_antes(slow)
    with lost() as restore:
        play_a_deal()
    assert restore.outcome.hands_called_off == 3
    [coming, same, _] = (public_view(look(table))["next_deal"] for table in tables)
    assert (coming, coming["collecting"]) == (same, True)
    assert coming["commitment"] not in Hand.objects.values_list("commitment", flat=True)
    contributions.contribute(slow.pk, look(slow).seated[0].player_id, same["commitment"], "1" * 64)

    while not club.fresh(cup).ended_at:
        play_a_deal()
    played = [
        list(Hand.objects.shown().filter(table=t).values_list("number", "seed")) for t in tables
    ]
    assert sorted(played[0]) == sorted(played[1])
    assert sorted(number for number, _ in played[0]) == [1, 3]
    assert [seat.hands for seat in quick.seats.all()] == [2, 2]
    assert list(verification.problems()) == []


@pytest.mark.parametrize(("is_readable", "is_final"), [(True, False), (False, False), (True, True)])
def test_a_duplicate_round_stays_in_step_if_the_backup_has_a_deal_at_only_some_tables(
    clock, monkeypatch, is_readable, is_final
):
    cup = club.tournament_of(members(6), format="duplicate", table_size=2, round_count=1)
    club.start(cup, clock)
    tables = club.open_tables(cup)

    def play_a_deal():
        progress.advance(cup.pk)
        for table in tables:
            club.play_out(table, clock)

    play_a_deal()  # which only waits for the first
    play_a_deal()
    monkeypatch.setattr(bulk_actions, "TABLES_PER_STEP", 1)
    with locked(cup.pk) as tournament:
        release_next_deal(tournament, tournament.rounds.get())
    assert [look(table).hand_number for table in tables] == [2, 1, 1]
    with lost(is_readable=is_readable, is_final=is_final):
        progress.advance(cup.pk)
        club.play_out(tables[-1], clock)  # which had no cards yet in the backup

    while not club.fresh(cup).ended_at:
        play_a_deal()
    one, other, _ = (
        sorted(Hand.objects.shown().filter(table=t).values_list("number", "seed")) for t in tables
    )
    assert (one, [number for number, _ in one]) == (other, [1, 3])
    assert list(verification.problems()) == []


@pytest.mark.parametrize("seed", range(4))
def test_the_books_agree_wherever_in_a_game_the_backup_was_taken(clock, seed):
    rng, people = random.Random(seed), members(3)
    table = (
        club.casual_table(people, buy_in=300) if seed % 2 else club.table_of(people, rotations=2)
    )
    for _ in range(4):
        for _ in range(rng.randrange(1, 25)):
            if (live := look(table)).to_move:
                club.play(table, rng.choice(live.state.legal))
            elif live.table.due_at:
                club.wait_for_deadline(table, clock)
        with lost(is_readable=False):
            pass
    close_now(table.pk)
    assert Hand.objects.filter(is_called_off=True).exists()
    assert list(verification.problems()) == []
