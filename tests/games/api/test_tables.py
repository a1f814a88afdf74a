"""A program that polls a table counts as being at it."""

import pytest

from core.sockets import presence
from games.engine import attendance
from tests.support import club
from tests.support.api import V1, Caller

pytestmark = pytest.mark.django_db


def test_asking_for_the_view_is_arriving_but_not_with_a_cookie(clock, client):
    people = club.members(2)
    cup = club.start(club.tournament_of(people, arrival_seconds=120), clock)
    [table] = club.open_tables(cup)
    client.force_login(people[0])
    assert len(client.get(f"{V1}tables/{table.code}/").json()["table"]["awaited"]) == 2
    views = [Caller(each).get(f"tables/{table.code}/") for each in people]
    assert [len(view["table"]["awaited"]) for view in views] == [1, 0]
    assert [view["offline"] for view in views] == [[people[1].player_id], []]
    assert views[0]["table"]["next_in_ms"] > 100_000 > views[1]["table"]["next_in_ms"]


def test_the_clocks_run_while_a_program_keeps_asking(clock):
    people = club.members(2)
    table, program = club.table_of(people), Caller(people[0])
    program.get(f"tables/{table.code}/")
    attendance.handle_disconnect(table.pk)  # the other player's socket
    assert club.fresh(table).deserted_at is None
    clock.shift(presence.REQUEST_TIMEOUT + 1)
    Caller(club.member("Clara")).get(f"tables/{table.code}/")
    attendance.handle_disconnect(table.pk)
    assert club.fresh(table).deserted_at
    assert program.get(f"tables/{table.code}/")["table"]["deserted_for_ms"] is None
