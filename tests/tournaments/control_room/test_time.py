from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.club import (
    fresh,
    look,
    open_tables,
    play,
    play_to_the_end,
    tournament_of,
)
from tests.support.control import (
    audited,
    control,
    faults,
    refused,
    skip_round,
    twice,
)
from tests.support.desk import ADMIN, save
from tournaments import organizer_actions
from tournaments.control_room import timing
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db


def test_added_time_reaches_the_turn_under_way_once(begin, desk):
    cup = begin(time_cap_minutes=10)
    table, other = open_tables(cup)
    due_at, cap_at = table.due_at, table.cap_at
    twice(desk, control(cup, f"table/{table.match.pk}/time/"), minutes=2)
    assert (fresh(table).due_at - due_at, table.cap_at - cap_at) == (timedelta(minutes=2),) * 2
    assert {seat.time_bank_ms for seat in table.seats.all()} == {180_000}
    assert {seat.time_bank_ms for seat in other.seats.all()} == {60_000}
    assert audited() == ["time"]


def test_added_time_lifts_a_cap_that_has_fallen(begin, clock, organizer):
    cup = begin(time_cap_minutes=1)
    table = open_tables(cup)[0]
    clock.shift(61)
    play(table)
    assert fresh(table).turn_seconds == 5
    timing.add_time(cup.pk, 5, organizer, "token")
    play(table)
    assert (fresh(table).turn_seconds, table.is_hurried) == (15, False)


def test_time_that_was_added_is_not_refused_when_asked_for_again_after_the_end(begin, organizer):
    cup = begin()
    timing.add_time(cup.pk, 5, organizer, "token")
    organizer_actions.cancel(cup.pk, "Power cut", organizer)
    timing.add_time(cup.pk, 5, organizer, "token")
    assert refused(timing.add_time, cup.pk, 5, organizer, "another") == "not_running"
    assert audited().count("time") == 1


def test_an_unreasonable_time_is_refused(begin, desk):
    path = control(begin(), "time/")
    for minutes in ["0", "-5", "121", "soon", ""]:
        assert "errorlist" in save(desk, path, minutes=minutes).text
    assert audited() == []


def test_duplicate_tables_stop_at_the_same_deal(begin, clock, desk, organizer):
    cup = begin(format="duplicate", rotations=3, round_count=1)
    tables = open_tables(cup)
    assert refused(timing.call_last_rotation, cup.pk, organizer, tables[0].match) == "in_step"
    twice(desk, control(cup, "last-rotation/"))
    play_to_the_end(cup, clock)
    assert [table.hands.count() for table in tables] == [2, 2, 2]
    assert (audited(), faults()) == (["last_rotation"], [])


def test_the_last_rotation_can_be_called_at_one_table(begin, organizer):
    cup = begin(rotations=3)
    table, other = open_tables(cup)
    timing.call_last_rotation(cup.pk, organizer, table.match)
    assert (look(table).hands_planned, look(other).hands_planned) == (2, 6)


def test_a_break_can_be_made_longer_or_ended(begin, clock, desk):
    cup = skip_round(begin())
    twice(desk, control(cup, "postpone/"), minutes=5)
    assert fresh(cup).next_round_at == timezone.now() + timedelta(minutes=6)
    for _ in range(2):
        desk.post(control(cup, "end-break/"))
    assert (fresh(cup).round_number, len(open_tables(cup))) == (2, 2)
    assert audited() == ["postpone", "break_ended"]


def test_check_ins_stand_when_the_start_is_postponed(people, clock, desk):
    cup = tournament_of(people, check_in_minutes=10)
    planned = cup.starts_at
    clock.move_to(planned - timedelta(minutes=1))
    for _ in range(2):
        desk.post(f"{ADMIN}/{cup.pk}/check-in/{people[0].player_id}/")
    twice(desk, control(cup, "postpone/"), minutes=30)
    assert fresh(cup).starts_at == cup.due_at == planned + timedelta(minutes=30)
    assert cup.entries.filter(is_checked_in=True).count() == 1
    assert audited() == ["check_in", "postpone"]


def test_a_missed_start_is_plain_to_the_organizer_and_the_players(clock, people, desk):
    cup = tournament_of(people)
    assert "Waiting for you" not in desk.get("/admin/").text
    clock.move_to(cup.starts_at + timedelta(minutes=11))
    progress.advance(cup.pk)
    assert "Waiting for you to start it" in desk.get("/admin/").text
    assert "The start time has passed." in desk.get(cup.get_absolute_url()).text
