from datetime import timedelta

import pytest
from django.utils import timezone

from core.errors import Refusal
from games.engine import attendance, clocks, deadlines, moves
from games.engine.changes import changing
from games.engine.readiness import mark_ready
from games.engine.table_view import view_for
from games.house_bots import house_bots
from games.lifecycle import casual, controls
from games.models import Table
from tests.support.club import (
    alter,
    casual_table,
    fresh,
    look,
    members,
    open_tables,
    play_hand,
    program,
    public_view,
    start,
    table_of,
    tournament_of,
    wait_for_deadline,
)
from tournaments.rounds import progress

pytestmark = pytest.mark.usefixtures("db", "clock")

PAUSE = {"hand_pause_ms": 5000}


def finish_hand(table, clock):
    clock.move_to(timezone.now() + timedelta(seconds=2))
    play_hand(table)
    return table


def tap(table, *people, hand_number=1):
    for person in people:
        mark_ready(table.pk, person.player_id, hand_number)


def pause(table):
    """Who is waited for, and for how long at most."""
    view = public_view(look(table))
    return view["not_ready"], view["next_in_ms"]


def test_the_pause_ends_once_everybody_has_tapped(clock):
    anna, boris = people = members(2)
    table = table_of(people, **PAUSE)
    assert pause(table) == (None, None)
    assert pause(finish_hand(table, clock)) == ([0, 1], 5000)
    tap(table, anna)
    version = fresh(table).version
    tap(table, anna)  # from her other tab
    assert (pause(table), fresh(table).version) == (([1], 5000), version)
    tap(table, boris)
    assert deadlines.meet_deadline(table.pk)
    assert (look(table).hand_number, pause(table)) == (2, (None, None))


def test_a_tap_counts_for_its_own_pause_only(clock):
    people = members(2)
    table = finish_hand(table_of(people, **PAUSE), clock)
    tap(table, *people)
    wait_for_deadline(table, clock)
    tap(table, *people)
    finish_hand(table, clock)
    tap(table, *people)
    assert pause(table) == ([0, 1], 5000)


def test_a_tap_cannot_come_early_or_from_a_spectator(clock):
    anna, boris, clara = members(3)
    table = table_of([anna, boris], **PAUSE)
    for person, number, code in (
        (anna, 1, "wrong_phase"),
        (anna, 2, "wrong_phase"),
        (clara, 1, "not_seated"),
    ):
        with pytest.raises(Refusal) as refused:
            tap(table, person, hand_number=number)
        assert refused.value.code == code


def test_bots_programs_and_those_away_are_not_waited_for_but_somebody_must_tap(clock):
    anna, boris = members(2)
    table = table_of([anna, boris, program("Robot"), *house_bots("greedy", 1)], **PAUSE)
    assert pause(finish_hand(table, clock)) == ([0, 1], 5000)
    with changing(table.pk) as live:
        clocks.mark_away(live, live.seats[0])
        clocks.mark_away(live, live.seats[1])
    assert pause(table) == ([], 5000)
    moves.come_back(table.pk, anna.player_id)
    tap(table, boris)
    assert (pause(table), look(table).seats[1].is_away) == (([0], 5000), True)
    tap(table, anna)
    assert pause(table) == ([], 0)


def test_a_newcomer_is_waited_for_and_has_time_to_add_to_the_shuffle(clock):
    anna, boris, clara, dima = members(4)
    table = casual_table([anna, boris], **PAUSE)
    wait_for_deadline(table, clock)
    finish_hand(table, clock)
    casual.sit(table.pk, clara.player_id)
    casual.sit(table.pk, dima.player_id)
    casual.sit_out(table.pk, dima.player_id)
    tap(table, anna, boris)
    assert pause(table) == ([2], 5000)
    tap(table, clara)
    assert pause(table) == ([], clocks.CONTRIBUTION_WAIT_MS)


def test_a_hand_that_ends_at_once_still_leaves_time_to_add_to_the_shuffle():
    people = members(2)
    table = table_of(people, **PAUSE)
    play_hand(table)
    tap(table, *people)
    assert pause(table) == ([], clocks.CONTRIBUTION_WAIT_MS)


def test_taps_from_before_an_outage_do_not_cut_short_the_time_to_reconnect(clock):
    anna, boris = people = members(2)
    table = finish_hand(table_of(people, **PAUSE), clock)
    tap(table, anna)
    deadlines.restart_clock(table.pk)
    tap(table, boris)
    assert pause(table) == ([0], deadlines.OUTAGE_GRACE // clocks.MILLISECOND)


def test_the_first_one_back_after_a_lost_network_cannot_skip_the_wait_for_the_others(clock):
    anna, boris = people = members(2)
    table = finish_hand(table_of(people, **PAUSE), clock)
    tap(table, anna)
    attendance.handle_disconnect(table.pk)
    assert pause(table) == (None, None)
    tap(table, boris)
    assert pause(table) == ([0], clocks.RETURN_GRACE_MS)


def test_taps_do_not_end_an_organizers_pause(clock):
    people = members(2)
    table = finish_hand(table_of(people, **PAUSE), clock)
    controls.freeze(Table.objects.all())
    due_at = fresh(table).due_at
    tap(table, *people)
    assert (pause(table), fresh(table).due_at) == ((None, None), due_at)


def test_in_duplicate_a_table_that_has_tapped_still_waits_for_the_others(clock):
    cup = start(tournament_of(members(4), format="duplicate", table_size=2), clock)
    tables = *others, last = open_tables(cup)
    for table in tables:
        wait_for_deadline(table, clock)
    progress.advance(cup.pk)
    alter(Table.objects.all(), **PAUSE)

    def skip(table):
        people = look(finish_hand(table, clock)).people
        players, chairs = [seat.player_id for seat in people], [seat.chair for seat in people]
        assert view_for(look(table), players[0])["table"]["not_ready"] == chairs
        assert pause(table) == (None, None)  # a spectator is not told that the hand is over
        for player_id in players:
            mark_ready(table.pk, player_id, 1)
        assert deadlines.meet_deadline(table.pk)
        progress.advance(cup.pk)
        return {look(each).hand_number for each in tables}

    assert others
    for table in others:
        assert skip(table) == {1}
    assert skip(last) == {2}
