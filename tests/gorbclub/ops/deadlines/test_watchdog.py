"""Only time in which the club could take a move counts against a player."""

import threading
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import OperationalError
from redis import RedisError

from core.db import writer
from games.engine import attendance, clocks, deadlines
from games.house_bots import house_bots
from games.models import WebProcess
from gorbclub.models import SweepPulse
from gorbclub.ops.deadlines import outages, sweep, watchdog
from tests.support.club import fresh, look, members, play, table_of, tournament_of


@pytest.fixture
def webs(committing, clock):
    """Two web processes, in a club that is up."""
    both = [watchdog.Watchdog("one"), watchdog.Watchdog("two")]
    sweep.sweep()
    go_on(1, clock, both)
    return both


@pytest.fixture
def table(webs, clock):
    """With a second left of the turn, and two of the time bank."""
    table = table_of(members(2), turn_seconds=5, time_bank_seconds=2)
    go_on(4, clock, webs)
    return table


def go_on(seconds, clock, webs):
    for _ in range(seconds):
        clock.shift(1)
        sweep.sweep()
        for web in webs:
            web.look()
        sweep.sweep()


def movers(table):
    return [move.mover for move in look(table).hand.moves]


def full_disk(*_arguments, **_options):
    raise OperationalError("database or disk is full")


@contextmanager
def patched(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*arguments)
        yield


def test_while_all_is_well_a_turn_runs_out_on_time(table, webs, clock):
    go_on(2, clock, webs)
    assert (movers(table), clocks.time_left(look(table))) == ([], (0, 1000))
    go_on(1, clock, webs)
    assert movers(table) == ["clock"]


def test_while_all_is_well_a_slow_move_is_paid_for(table, webs, clock):
    go_on(2, clock, webs)
    play(table)
    assert [seat.time_bank_ms for seat in look(table).seats] == [2000, 1000]


def test_clocks_wait_for_a_silent_process_and_start_afresh_once_it_is_given_up(table, webs, clock):
    go_on(11, clock, webs[:1])
    assert (movers(table), clocks.time_left(look(table))) == ([], (25_000, 2000))
    assert [each.name for each in WebProcess.objects.all()] == ["one"]
    go_on(27, clock, webs[:1])
    assert movers(table) == ["clock"]


def test_a_process_that_is_soon_back_returns_the_time_that_it_took(table, webs, clock):
    go_on(5, clock, webs[:1])
    go_on(1, clock, [webs[0], watchdog.Watchdog("two")])
    assert (movers(table), clocks.time_left(look(table))) == ([], (6000, 2000))


def test_a_move_that_beats_the_recovery_pays_nothing_for_the_outage(table, webs, clock):
    go_on(5, clock, [])
    play(table)
    assert [seat.time_bank_ms for seat in look(table).seats] == [2000, 2000]


def test_with_no_web_process_alive_nothing_starts_until_one_is_back(table, webs, clock):
    cup = tournament_of([], starts_at=look(table).now + timedelta(seconds=15))
    go_on(20, clock, [])
    assert (movers(table), fresh(cup).due_at) == ([], cup.starts_at)
    go_on(1, clock, [watchdog.Watchdog("three")])
    assert clocks.time_left(look(table)) == (25_000, 2000)
    assert fresh(cup).starts_at == look(table).now + deadlines.OUTAGE_GRACE


def test_bots_do_not_wait_for_a_silent_process(webs, clock):
    table = table_of(house_bots("greedy", 2), bot_pause_ms=1000)
    go_on(2, clock, webs[:1])
    assert movers(table) == ["bot", "bot"]


def test_one_failed_write_is_an_outage_however_short(table, webs, clock):
    writer.submit(full_disk).exception()
    go_on(1, clock, webs[:1])
    assert clocks.time_left(look(table)) == (6000, 2000)


def test_a_move_that_fails_just_ahead_of_the_mark_is_not_timed_out(table, webs, clock):
    submit = writer.submit

    def behind_a_failure(work):
        submit(full_disk).exception()
        return submit(work)

    go_on(2, clock, webs)
    with patched(writer, "submit", behind_a_failure):
        go_on(1, clock, webs)
    assert movers(table) == []


def test_a_process_that_cannot_write_does_not_hold_the_others_tables_for_ever(table, webs, clock):
    def fail(*_arguments):
        raise TimeoutError  # not a mishap: here, both processes share one writer's count of them

    with patched(webs[1], "_mark", fail):
        go_on(40, clock, webs)
    assert movers(table) == ["clock"]


def test_time_in_which_no_socket_was_read_does_not_count(table, webs, clock):
    webs[0].listened_at = look(table).now
    go_on(6, clock, webs)
    webs[0].listened_at = None
    go_on(1, clock, webs)
    assert (movers(table), clocks.time_left(look(table)).time_bank_ms) == ([], 2000)


def test_a_table_whose_players_had_all_dropped_goes_on_waiting_after_an_outage(table, webs, clock):
    attendance.handle_disconnect(table.pk)
    outages.restart_clocks()
    go_on(40, clock, webs)
    assert (movers(table), bool(look(table).table.deserted_at)) == ([], True)


def test_redis_being_down_is_an_outage_and_is_logged_once(table, webs, clock, caplog):
    def refuse(*_arguments):
        raise RedisError("down")

    with patched(cache, "get", refuse):
        go_on(5, clock, webs[:1])
    assert (movers(table), len(caplog.records)) == ([], 1)
    go_on(1, clock, webs[:1])
    assert clocks.time_left(look(table)) == (6000, 2000)


def test_a_full_disk_shows_in_the_health_check_until_there_is_room(webs, clock, client):
    with patched(watchdog, "_current", webs[0]):
        with patched(watchdog.Watchdog, "_mark", full_disk):
            go_on(1, clock, webs)
        assert client.get("/healthz").json()["database"] == "down"
        go_on(1, clock, webs)
        assert client.get("/healthz").status_code == 200


def test_forgiving_one_outage_many_times_gives_no_more_than_a_fresh_turn(table):
    for _ in range(5):
        outages.forgive(timedelta(seconds=9))
    assert clocks.time_left(look(table)) == (10_000, 2000)


def test_a_recovery_that_the_database_cuts_short_is_done_again(table, clock):
    WebProcess.objects.all().delete()
    before = SweepPulse.objects.get().at
    clock.shift(60)
    with patched(clocks, "start_turn", full_disk):
        sweep.sweep()
    assert (movers(table), SweepPulse.objects.get().at) == ([], before)
    sweep.sweep()
    assert clocks.time_left(look(table)) == (25_000, 2000)


@pytest.mark.sqlite_only
def test_time_is_given_back_in_the_queue_with_the_moves(table):
    threads = []
    with patched(clocks, "start_turn", lambda *_: threads.append(threading.current_thread())):
        outages.restart_clocks()
    assert threads == [writer.submit(threading.current_thread).result()]
