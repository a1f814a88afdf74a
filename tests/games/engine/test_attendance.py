from collections import Counter
from unittest.mock import AsyncMock

import pytest
from asgiref.sync import async_to_sync

from core.sockets import presence
from core.sockets.sign_ins import Viewer
from games import consumers
from games.engine import attendance, changes, clocks, deadlines
from games.house_bots import house_bots
from games.lifecycle.closing import close_now
from games.lifecycle.opening import open_table
from games.models import Table
from tests.support.club import look, member, members, public_view, table_of, wait_for_deadline

pytestmark = pytest.mark.django_db


def connect(table, *player_ids):
    presence.report({changes.topic(table.pk): Counter(player_ids)})


def test_clocks_run_while_anybody_seated_is_connected(clock):
    anna, boris = members(2)
    table = table_of([anna, boris])
    connect(table, anna.player_id)
    attendance.handle_disconnect(table.pk)
    assert look(table).table.deserted_at is None


def test_when_everybody_drops_the_clock_stops_where_it_was(clock):
    table = table_of(members(2))
    clock.shift(20)
    connect(table, presence.ANONYMOUS)  # a spectator keeps no clock running
    attendance.handle_disconnect(table.pk)
    clock.shift(200)
    deadlines.meet_deadline(table.pk)
    assert (look(table).hand.moves, clocks.time_left(look(table))) == ([], (0, 55_000))
    attendance.mark_arrived(table.pk, look(table).seats[0].player_id)
    clock.shift(10)  # the grace for the others to reconnect
    assert clocks.time_left(look(table)) == (0, 55_000)


def test_clocks_stop_for_five_minutes_in_all(clock):
    table = table_of(members(2))
    began = look(table).now
    attendance.handle_disconnect(table.pk)
    wait_for_deadline(table, clock)
    assert ((look(table).now - began).seconds, look(table).table.deserted_at) == (300, None)
    attendance.handle_disconnect(table.pk)
    wait_for_deadline(table, clock)
    assert [move.mover for move in look(table).hand.moves] == ["clock"]


def test_reloading_cannot_stall_a_table_for_ever(clock):
    table = table_of([*house_bots("greedy", 1), member("Anna")])
    for _ in range(100):
        attendance.handle_disconnect(table.pk)
        attendance.mark_arrived(table.pk, look(table).seats[0].player_id)
    assert (look(table).table.due_at - look(table).now).seconds <= 75 + 300


def test_spectators_are_counted_and_players_with_no_socket_are_named():
    anna, boris, clara = members(3)
    table = table_of([anna, boris])
    connect(table, anna.player_id, clara.player_id, clara.player_id, *[presence.ANONYMOUS] * 2)
    assert attendance.audiences([table.pk]) == {table.pk: (3, [boris.player_id])}


@pytest.mark.parametrize("is_closed", [False, True])
def test_only_leaving_an_open_table_costs_a_write(is_closed, monkeypatch):
    anna, boris = members(2)
    table, write = table_of([anna, boris]), AsyncMock()
    if is_closed:
        close_now(table.pk)
    socket = consumers.TableConsumer()
    socket.subject, socket.viewer = table.pk, Viewer(anna.player_id, "session")
    socket.unfollow = socket.report_presence = AsyncMock()
    monkeypatch.setattr(consumers, "write", write)
    socket.frame(socket.load([socket.subject])[socket.subject])
    assert socket.is_seated
    async_to_sync(socket.disconnect)(1000)
    assert write.called != is_closed


def waiting_table(people):
    return open_table(Table(ante=10, rotations=1), [each.player for each in people], 500)


def test_the_first_deal_comes_soon_after_the_last_player_arrives(clock):
    anna, boris = members(2)
    table = waiting_table([anna, boris])
    attendance.mark_arrived(table.pk, anna.player_id)
    clock.shift(60)
    deadlines.meet_deadline(table.pk)
    assert (look(table).hand, public_view(look(table))["awaited"]) == (None, [1])
    attendance.mark_arrived(table.pk, boris.player_id)
    assert public_view(look(table))["next_in_ms"] == table.hand_pause_ms


def test_it_waits_two_minutes_at_most_whoever_comes_and_goes(clock):
    anna, boris = members(2)
    table = waiting_table([anna, boris])
    attendance.mark_arrived(table.pk, anna.player_id)
    attendance.handle_disconnect(table.pk)
    for seconds, is_dealt in ((119, False), (1, True)):
        clock.shift(seconds)
        deadlines.meet_deadline(table.pk)
        assert bool(look(table).hand) == is_dealt


def test_an_outage_does_not_use_up_the_wait(clock):
    table = waiting_table(members(2))
    clock.shift(3600)
    deadlines.restart_clock(table.pk)
    assert public_view(look(table))["next_in_ms"] == 120_000
