import pytest

from games.engine import clocks, deadlines, moves
from games.engine.changes import changing
from games.house_bots import house_bots
from games.models import Seat
from games.rules.cards import Call
from tests.support.club import look, members, play, play_out, table_of, wait_for_deadline

pytestmark = pytest.mark.django_db


def seconds_allowed(table):
    live = look(table)
    return (live.table.due_at - live.now).total_seconds()


def test_a_slow_turn_is_paid_from_the_time_bank(clock):
    table = table_of(members(2))
    clock.shift(10)
    assert clocks.time_left(look(table)) == (5000, 60_000)
    clock.shift(25)
    assert clocks.time_left(look(table)) == (0, 40_000)
    play(table)
    assert [seat.time_bank_ms for seat in look(table).seats] == [60_000, 40_000]


def test_the_clock_moves_only_when_turn_and_bank_are_spent(clock):
    table = table_of(members(2))
    clock.shift(74.9)
    deadlines.meet_deadline(table.pk)
    assert look(table).hand.moves == []
    clock.shift(0.1)
    deadlines.meet_deadline(table.pk)
    deadlines.meet_deadline(table.pk)
    assert [(move.action, move.mover) for move in look(table).hand.moves] == [("keep", "clock")]


def test_after_two_timeouts_a_player_is_away_until_they_come_back(clock):
    present, sleeper = members(2)
    table = table_of([present, sleeper])
    waits = []
    while len(waits) < 3:
        if look(table).to_move.player == sleeper.player:
            waits.append(seconds_allowed(table))
            if len(waits) < 3:
                wait_for_deadline(table, clock)
        else:
            play(table)
    assert waits == [75, 15, 0]
    moves.come_back(table.pk, sleeper.player_id)
    assert seconds_allowed(table) == 15


def test_coming_back_buys_no_time_for_a_player_who_is_not_away(clock):
    table = table_of(members(2))
    clock.shift(30)
    moves.come_back(table.pk, look(table).to_move.player_id)
    assert seconds_allowed(table) == 45


def test_the_pause_after_a_trick_is_not_on_anybodys_clock(clock):
    table = table_of(members(2), trick_pause_ms=2000)
    play(table, Call.CHANGE)
    play(table)
    play(table)
    assert seconds_allowed(table) == 77


def test_a_bot_takes_as_long_over_a_forced_card_as_over_a_choice(clock):
    table = table_of(house_bots("greedy", 4), bot_pause_ms=700)
    waits = {}
    while (live := look(table)).to_move:
        waits.setdefault(len(live.state.legal) == 1, set()).add(seconds_allowed(table))
        wait_for_deadline(table, clock)
    assert waits == {True: {0.7}, False: {0.7}}


def test_the_time_cap_shortens_the_clocks_from_the_next_turn_and_cuts_no_hand(clock):
    table = table_of(members(2), rotations=3, time_cap_minutes=1)
    clock.shift(61)
    assert clocks.time_left(look(table)) == (0, 14_000)
    play(table)
    assert clocks.time_left(look(table)) == (5000, 0)
    play_out(table, clock)
    assert look(table).hand.number >= 6


@pytest.mark.parametrize("is_bot", [True, False])
def test_a_late_sweep_costs_a_bot_or_an_absent_player_no_time(clock, is_bot):
    players = house_bots("greedy", 2) if is_bot else members(2)
    table = table_of(players, turn_seconds=5)
    if not is_bot:
        with changing(table.pk) as live:
            live.to_move.timeouts_in_a_row = Seat.TIMEOUTS_UNTIL_AWAY
            live.to_move.save()
            clocks.start_turn(live)
            live.changed = True
    clock.shift(8)
    assert deadlines.meet_deadline(table.pk)
    assert {seat.time_bank_ms for seat in table.seats.all()} == {60_000}
