from dataclasses import replace

import pytest

from banks.models import Posting
from core.errors import Refusal
from games.engine import moves
from games.lifecycle import casual
from games.models import Table
from games.rules.cards import DECK, Call
from tests.support.club import (
    casual_table,
    command,
    look,
    member,
    members,
    play,
    play_hand,
    table_of,
    wait_for_deadline,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(clock):
    return table_of(members(3))


def refusal(table, player_id, attempt):
    """The code that a command is refused with, having checked that it changed nothing."""

    def stored():
        live = look(table)
        return live.table.version, live.hand.log, live.balances, Posting.objects.count()

    before = stored()
    with pytest.raises(Refusal) as refused:
        moves.make_move(table.pk, player_id, attempt)
    assert stored() == before
    return refused.value.code


def test_a_move_is_stored_under_a_new_version(table):
    before = look(table).table.version
    assert play(table, Call.CHANGE) == before + 1
    live = look(table)
    assert (live.table.version, live.state.changer, live.bank) == (before + 1, 1, 30)


def test_a_repeated_command_applies_once_and_gets_the_first_answer(table):
    live = look(table)
    player, first = live.to_move.player_id, command(live)
    answer = moves.make_move(table.pk, player, first)
    assert moves.make_move(table.pk, player, first) == answer
    assert len(look(table).hand.log) == 1


def test_a_repeat_is_known_after_the_next_deal(table, clock):
    live = look(table)
    player, first = live.to_move.player_id, command(live)
    answer = moves.make_move(table.pk, player, first)
    play_hand(table)
    wait_for_deadline(table, clock)
    assert moves.make_move(table.pk, player, first) == answer
    assert (look(table).hand.number, look(table).hand.log) == (2, [])


def test_a_repeat_gets_the_first_answer_after_the_player_has_left(clock):
    table = casual_table(members(3))
    wait_for_deadline(table, clock)
    live = look(table)
    player, first = live.to_move.player_id, command(live)
    answer = moves.make_move(table.pk, player, first)
    play_hand(table)
    casual.leave(table.pk, player)
    assert moves.make_move(table.pk, player, first) == answer
    assert refusal(table, None, first) == "not_seated"


def test_an_id_cannot_be_used_for_another_move(table):
    live = look(table)
    player, first = live.to_move.player_id, command(live, Call.KEEP)
    moves.make_move(table.pk, player, first)
    assert refusal(table, player, replace(first, action=Call.CHANGE)) == "id_reused"


@pytest.mark.parametrize("off_by", [-1, 1, 10**30, -(10**30)])
def test_a_command_for_another_version_is_stale(table, off_by):
    play(table)
    live = look(table)
    attempt = replace(command(live), version=live.table.version + off_by)
    assert refusal(table, live.to_move.player_id, attempt) == "stale"


def test_a_change_that_moves_no_card_makes_no_command_stale(table):
    live = look(table)
    Table.objects.update(version=live.table.version + 1)
    assert (
        moves.make_move(table.pk, live.to_move.player_id, command(live)) == live.table.version + 2
    )


def test_only_the_seat_to_move_can_move(table):
    live = look(table)
    assert refusal(table, live.seats[0].player_id, command(live)) == "not_your_turn"
    assert refusal(table, member("Stranger").player_id, command(live)) == "not_seated"
    assert refusal(table, None, command(live)) == "not_seated"


def test_an_illegal_move_is_refused_with_the_rules_code(table):
    live = look(table)
    assert refusal(table, live.to_move.player_id, command(live, DECK[0])) == "wrong_phase"
    play(table, Call.CHANGE)
    live = look(table)
    foreign = live.state.cards[0][0]
    assert refusal(table, live.to_move.player_id, command(live, foreign)) == "card_not_held"
    play_hand(table)
    live = look(table)
    assert refusal(table, live.seats[0].player_id, command(live, Call.KEEP)) == "hand_over"


def test_the_ledger_follows_the_hand_at_every_step(table):
    play(table, Call.CHANGE)
    while (live := look(table)).to_move:
        play(table)
        live = look(table)
        assert tuple(map(live.stack_of, live.dealt_in)) == live.state.stacks
        assert live.bank == live.state.bank
    assert live.hand.result["status"] == "finished"
