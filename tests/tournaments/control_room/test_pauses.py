from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import attendance, clocks, deadlines
from gorbclub.ops.deadlines import sweep
from tests.support.club import (
    fresh,
    look,
    member,
    open_tables,
    play,
    public_view,
    start,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import (
    audited,
    control,
    faults,
    refused,
    skip_round,
)
from tournaments import organizer_actions
from tournaments.control_room import pauses
from tournaments.rounds import draws, progress

pytestmark = pytest.mark.django_db


def test_only_the_organizer_ends_her_pause_and_nobody_loses_time(begin, clock, organizer):
    cup = begin(time_cap_minutes=10)
    table, other = open_tables(cup)
    clock.shift(20)
    left, mover = clocks.time_left(look(table)), look(table).to_move
    cap_in = fresh(table).cap_at - timezone.now()
    pauses.pause(cup.pk, organizer, table.match)
    play(other)

    clock.shift(3600)
    attendance.handle_disconnect(table.pk)
    attendance.mark_arrived(table.pk, mover.player_id)
    sweep.recover()
    clock.shift(3600)
    deadlines.meet_deadline(table.pk)
    assert table not in deadlines.due_tables()
    assert refused(play, table) == "paused"
    assert public_view(look(table))["paused"]
    assert clocks.time_left(look(table)) == left

    pauses.resume(cup.pk, organizer, table.match)
    assert sum(clocks.time_left(look(table))) >= sum(left)
    assert fresh(table).cap_at - timezone.now() >= cap_in
    play(table)
    assert look(table).hand.moves[0].mover == "player"


def test_a_pause_takes_over_from_a_stop_for_a_lost_network(begin, clock, organizer):
    cup = begin()
    table = open_tables(cup)[0]
    attendance.handle_disconnect(table.pk)
    pauses.pause(cup.pk, organizer)
    clock.shift(3600)
    pauses.resume(cup.pk, organizer)
    assert public_view(look(table))["deserted_for_ms"] > 200_000  # they are still all offline


def test_pausing_all_holds_the_break(begin, clock, desk):
    cup = skip_round(begin())
    clock.shift(20)
    for _ in range(2):
        desk.post(control(cup, "pause/"))
    clock.shift(3600)
    sweep.recover()
    progress.advance(cup.pk)
    assert "The organizer has paused play." in desk.get(cup.get_absolute_url()).text
    for _ in range(2):
        desk.post(control(cup, "resume/"))
    assert fresh(cup).round_number == 1
    assert cup.next_round_at == timezone.now() + timedelta(seconds=40)
    assert audited() == ["pause", "resume"]


def test_a_paused_duplicate_table_is_not_dealt_to(begin, clock, organizer):
    cup = start(tournament_of([member("Ян"), member("Ия")], format="duplicate"), clock)
    table, *_ = open_tables(cup)
    for each in open_tables(cup):
        wait_for_deadline(each, clock)
    pauses.pause(cup.pk, organizer, table.match)
    progress.advance(cup.pk)
    assert [look(each).hand_number for each in open_tables(cup)] == [0, 0, 0]
    pauses.resume(cup.pk, organizer)
    progress.advance(cup.pk)
    assert [look(each).hand_number for each in open_tables(cup)] == [1, 1, 1]


def test_a_pause_during_the_draw_holds_the_round(begin, clock, organizer, monkeypatch):
    cup, draw = skip_round(begin()), draws.draw
    monkeypatch.setattr(draws, "draw", lambda *a: pauses.pause(cup.pk, organizer) or draw(*a))
    clock.shift(60)
    progress.advance(cup.pk)
    assert fresh(cup).round_number == 1


def test_a_paused_tournament_can_be_cancelled(begin, organizer):
    cup = begin()
    pauses.pause(cup.pk, organizer)
    organizer_actions.cancel(cup.pk, "Fire alarm", organizer)
    assert (fresh(cup).paused_at, open_tables(cup), faults()) == (None, [], [])


def test_a_restart_just_after_a_pause_adds_nothing_to_the_break(begin, clock, organizer):
    cup = skip_round(begin())
    clock.shift(20)
    pauses.pause(cup.pk, organizer)
    clock.shift(3600)
    sweep.recover()
    pauses.resume(cup.pk, organizer)
    assert fresh(cup).next_round_at == timezone.now() + timedelta(seconds=40)


def test_a_pause_stops_the_rounds_clock_and_leaves_its_start(begin, clock, organizer, client):
    cup = begin()
    path = f"/api/v1/tournaments/{cup.pk}/rounds/"
    published, started_at = client.get(path).json(), cup.rounds.get().started_at
    for _ in range(2):
        pauses.pause(cup.pk, organizer)
        clock.shift(600)
        pauses.resume(cup.pk, organizer)
    assert client.get(path).json() == published
    assert cup.rounds.get().clock_started_at == started_at + timedelta(minutes=20)
