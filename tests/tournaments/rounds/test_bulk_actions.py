"""A bulk action changes a few tables at a time, and may be stopped between any two steps."""

from itertools import count

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Notice
from games import chance
from games.engine import attendance, clocks
from games.models import Seat, Table
from tests.support.club import (
    chips,
    fresh,
    look,
    member,
    open_tables,
    play,
    play_out,
    start,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import control, faults, refused, skip_round
from tests.support.effort import effort_of
from tournaments import organizer_actions
from tournaments.control_room import announcements, pauses, seating, timing
from tournaments.models import BulkAction
from tournaments.rounds import bulk_actions, draws, progress

pytestmark = pytest.mark.django_db

_numbers = count()


class Crash(Exception):
    pass


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(bulk_actions, "TABLES_PER_STEP", 1)
    monkeypatch.setattr(bulk_actions, "ENTRIES_PER_STEP", 3)
    monkeypatch.setattr(bulk_actions, "STEP_PAUSE_SECONDS", 0)
    with chance.seeded(1):
        yield


@pytest.fixture
def one_step(monkeypatch, clock):
    """The sweep resumes the action, and the server dies after a single step."""

    def crash(_seconds):
        raise Crash

    def one_step(cup):
        clock.shift(bulk_actions.STEP_TIMEOUT)
        assert cup in progress.due_tournaments()
        with monkeypatch.context() as patch:
            patch.setattr(bulk_actions.time, "sleep", crash)
            with pytest.raises(Crash):
                progress.advance(cup.pk)

    return one_step


def crowd(size):
    return [member(f"Player {next(_numbers)}") for _ in range(size)]


def playing(people, clock, **settings):
    cup = start(tournament_of(people, table_size=2, **settings), clock)
    for table in open_tables(cup):
        wait_for_deadline(table, clock)
    return fresh(cup)


def test_a_pause_stops_every_clock_at_once_and_costs_no_time_whatever_crashes(
    clock, organizer, one_step
):
    cup = playing(crowd(8), clock, time_cap_minutes=10)
    tables = open_tables(cup)
    clock.shift(20)
    attendance.handle_disconnect(tables[-1].pk)
    clock.shift(5)
    left = [sum(clocks.time_left(look(table))) for table in tables]
    versions = [fresh(table).version for table in tables]

    pauses.pause(cup.pk, organizer)
    assert [refused(play, table) for table in tables] == ["paused"] * 4
    assert all(fresh(table).version > was for table, was in zip(tables, versions, strict=True))
    while BulkAction.objects.exists():
        clock.shift(3600)
        one_step(cup)
    assert fresh(tables[-1]).deserted_ms == 5000 + clocks.RETURN_GRACE_MS

    pauses.resume(cup.pk, organizer)
    for table, had in zip(tables, left, strict=True):
        if fresh(table).paused_at:
            clock.shift(3600)
            one_step(cup)
        assert fresh(table).paused_at is None
        assert sum(clocks.time_left(look(table))) >= had
        assert fresh(table).cap_at > timezone.now()


def test_a_pause_overtakes_a_resume_that_is_under_way(clock, organizer):
    cup = playing(crowd(8), clock)
    pauses.pause(cup.pk, organizer)
    progress.advance(cup.pk)
    pauses.resume(cup.pk, organizer)
    pauses.pause(cup.pk, organizer)
    progress.advance(cup.pk)
    assert all(table.paused_at for table in open_tables(cup))


def test_one_table_paused_while_all_are_resuming_stays_paused(clock, organizer):
    cup = playing(crowd(8), clock)
    pauses.pause(cup.pk, organizer)
    pauses.resume(cup.pk, organizer)
    pauses.pause(cup.pk, organizer, (last := open_tables(cup)[-1]).match)
    progress.advance(cup.pk)
    assert [table for table in open_tables(cup) if table.paused_at] == [last]


def test_time_and_an_announcement_reach_each_table_once_through_crashes(clock, organizer, one_step):
    cup = playing(crowd(8), clock)
    timing.add_time(cup.pk, 5, organizer, "a")
    announcements.announce(cup.pk, "Tea", organizer, "b")
    while BulkAction.objects.exists():
        one_step(cup)
    shown = [(t.added_minutes, t.announcement, t.announcement_number) for t in open_tables(cup)]
    assert shown == [(5, "Tea", 1)] * 4


def test_a_longer_break_does_not_put_off_an_announcement(clock, organizer):
    cup = skip_round(playing(crowd(8), clock))
    announcements.announce(cup.pk, "Tea", organizer, "a")
    timing.postpone(cup.pk, 30, organizer, "b")
    assert cup in progress.due_tournaments()


def test_every_chip_of_a_cancelled_tournament_returns_whatever_crashes(clock, organizer, one_step):
    people = crowd(8)
    before = [chips(person) for person in people]
    cup = playing(people, clock, buy_in=25)
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    assert {refused(play, table) for table in open_tables(cup)} == {"paused"}
    steps = 0
    while BulkAction.objects.exists():
        assert faults() == []
        one_step(cup)
        steps += 1
    assert steps == 6
    assert [chips(person) for person in people] == before
    assert (open_tables(cup), faults()) == ([], [])
    assert Notice.objects.filter(kind="cancelled").count() == 8
    progress.advance(cup.pk)
    assert fresh(cup).due_at is None


def test_verify_misses_no_refund_that_is_passed_over(clock, organizer):
    cup = tournament_of(crowd(8), buy_in=25)
    organizer_actions.cancel(cup.pk, "Snow", organizer)
    BulkAction.objects.update(done_up_to=F("done_up_to") + 1)
    assert any("refunds differ" in fault for fault in faults())


def test_the_desk_answers_once_every_buy_in_is_back(clock, desk):
    cup = playing(crowd(8), clock, buy_in=25)
    desk.post(control(cup).replace("control/", "cancel/"), {"reason": "Snow"})
    assert (fresh(cup).pool.balance, open_tables(cup)) == (0, [])


def test_nobody_is_seated_again_until_their_void_table_has_closed(clock, organizer, one_step):
    people = crowd(8)
    cup, rival = playing(people, clock), tournament_of(people)
    seating.redraw(cup.rounds.get(), "Misdeal", organizer)
    while BulkAction.objects.exists():
        seated = set(Seat.objects.filter(left_at=None).values_list("player", flat=True))
        assert not seated & {*draws.free_to_play(rival).values()}
        assert Table.objects.count() == 4
        one_step(cup)
    progress.advance(cup.pk)
    assert (Table.objects.filter(is_void=True).count(), len(open_tables(cup))) == (4, 4)


def test_a_duplicate_table_that_went_on_first_waits_for_the_rest(clock, one_step):
    cup = playing(crowd(6), clock, format="duplicate")
    first, *_ = tables = open_tables(cup)
    progress.advance(cup.pk)
    for table in tables:
        play_out(table, clock)
    clock.shift(progress.POLL_INTERVAL)
    one_step(cup)
    assert [look(table).hand_number for table in tables] == [2, 1, 1]
    play_out(first, clock)
    progress.advance(cup.pk)
    assert [look(table).hand_number for table in tables] == [2, 2, 2]
    assert [fresh(table).shown_up_to for table in tables] == [1, 1, 1]


def test_everybody_is_told_their_place_once_through_crashes(clock, one_step):
    cup = playing(crowd(8), clock, round_count=1)
    for table in open_tables(cup):
        play_out(table, clock)
    while not fresh(cup).ended_at or BulkAction.objects.exists():
        clock.shift(progress.POLL_INTERVAL)
        one_step(cup)
    told = Notice.objects.filter(kind="result")
    assert sorted(notice.facts["place"] for notice in told) == list(range(1, 9))


@pytest.mark.parametrize(
    "act",
    [
        lambda cup, by: pauses.pause(cup.pk, by),
        lambda cup, by: timing.add_time(cup.pk, 5, by, f"t{cup.pk}"),
        lambda cup, by: timing.call_last_rotation(cup.pk, by),
        lambda cup, by: announcements.announce(cup.pk, "Tea", by, f"t{cup.pk}"),
        lambda cup, by: seating.redraw(cup.rounds.get(), "Misdeal", by),
        lambda cup, by: organizer_actions.cancel(cup.pk, "Snow", by),
    ],
    ids=["pause", "time", "last rotation", "announce", "redraw", "cancel"],
)
def test_an_actions_own_transaction_takes_no_more_statements_for_more_tables(clock, organizer, act):
    cups = [playing(crowd(size), clock, rotations=2, buy_in=5) for size in (4, 16)]
    few, many = (len(effort_of(lambda cup=cup: act(cup, organizer)).queries) for cup in cups)
    assert many == few
