"""A row that another transaction holds stops only what needs that row."""

from contextlib import contextmanager
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models.signals import pre_migrate

from core.db import locks, writer
from core.db.snapshots import snapshot
from games.engine import clocks, lock_waits, moves
from games.house_bots import house_bots
from gorbclub.ops.deadlines import outages, sweep
from tests.support.club import command, fresh, look, members, table_of, tournament_of
from tests.support.server import TIMEOUT
from tournaments.models import Tournament

pytestmark = [pytest.mark.postgresql_only, pytest.mark.usefixtures("committing")]


@contextmanager
def held(row):
    other = connection.Database.connect(**connection.get_connection_params())
    with other, other.transaction():
        other.execute(f"SELECT FROM {row._meta.db_table} WHERE id = {row.pk} FOR NO KEY UPDATE")
        yield


def timeouts():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('lock_timeout'),"
            " current_setting('idle_in_transaction_session_timeout')"
        )
        return cursor.fetchone()


def movers(table):
    return [move.mover for move in look(table).hand.moves]


def send_move(table):
    live = look(table)
    return writer.submit(moves.make_move.later(table.pk, live.to_move.player_id, command(live)))


def test_only_snapshots_and_migrations_go_without_timeouts():
    seen = [timeouts()]
    with snapshot():
        seen.append(timeouts())

    def note(**_signal):
        seen.append(timeouts())

    pre_migrate.connect(note)
    call_command("migrate", verbosity=0)
    pre_migrate.disconnect(note)
    assert set(seen[1:]) == {("0", "0")}
    sweep.sweep()
    assert seen[0] == timeouts() == ("5s", "30s")


def test_the_sweep_passes_over_a_held_table_and_tournament_and_comes_back(clock):
    sweep.sweep()
    first, second = (table_of(house_bots("greedy", 2), bot_pause_ms=1000) for _ in range(2))
    cup = tournament_of([])
    clock.shift(1)
    Tournament.objects.update(due_at=look(first).now)
    with held(first), held(cup):
        sweep.sweep()
    assert (movers(first), movers(second)) == ([], ["bot"])
    assert fresh(cup).due_at == look(first).now
    sweep.sweep()
    assert movers(first) == ["bot"]


def test_a_move_at_a_held_table_waits_without_holding_up_the_writer(settings):
    settings.LOCK_TIMEOUT_SECONDS = TIMEOUT
    people = members(4)
    first, second = table_of(people[:2]), table_of(people[2:])
    with held(first):
        waiting = send_move(first)
        send_move(second).result(TIMEOUT)
        assert not waiting.done()
    waiting.result(TIMEOUT)
    assert (movers(first), movers(second), writer.failures()) == (["player"], ["player"], 0)


def test_a_move_that_has_waited_too_long_fails_and_may_be_sent_again(settings):
    settings.LOCK_TIMEOUT_SECONDS = 0
    table = table_of(members(2))
    with held(table):
        assert locks.is_timeout(send_move(table).exception(TIMEOUT))
    send_move(table).result(TIMEOUT)
    assert movers(table) == ["player"]


@pytest.fixture
def overrun(clock):
    """A table that was held while its turn and its time bank ran out."""
    sweep.sweep()
    table = table_of(members(2), turn_seconds=1, time_bank_seconds=1)
    with held(table):
        for _ in range(4):
            clock.shift(1)
            sweep.sweep()
    return table


def test_nobody_is_timed_out_for_the_time_that_their_table_was_held(overrun, clock):
    sweep.sweep()
    assert (movers(overrun), clocks.time_left(look(overrun))) == ([], (21_000, 1000))
    for _ in range(11):
        clock.shift(2)
        sweep.sweep()
    assert movers(overrun) == ["clock"]


def test_nobody_is_charged_for_the_time_that_their_table_was_held(overrun):
    send_move(overrun).result(TIMEOUT)
    assert [seat.time_bank_ms for seat in look(overrun).seats] == [1000, 1000]


def test_a_recovery_goes_on_past_a_held_table_whose_turn_is_forgiven_later(clock):
    people = members(4)
    first, second = (table_of(each, turn_seconds=5) for each in (people[:2], people[2:]))
    clock.shift(60)
    with held(first):
        outages.restart_clocks()
    assert clocks.time_left(look(second)).turn_ms == 25_000
    assert lock_waits.delayed_this_turn(fresh(first))


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/tournaments/{}/join/", 503, "try again"),
        ("/api/v1/tournaments/{}/join/", 500, "Try again"),
    ],
)
def test_a_request_that_times_out_says_so_and_works_when_sent_again(path, status, words, client):
    cup = tournament_of([])
    client.force_login(members(1)[0])
    send = partial(client.post, path.format(cup.pk), {}, "application/json")
    with held(cup), locks.timeout(locks.SHORT_TIMEOUT):
        refused = send()
    assert (refused.status_code, words in refused.text, cup.entries.count()) == (status, True, 0)
    send()
    assert cup.entries.count() == 1
