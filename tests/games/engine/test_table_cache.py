"""A change made outside the engine reaches the processes that have the table cached."""

import pytest

from games.engine.changes import changing
from games.lifecycle import controls
from gorbclub.desk.members import closure
from tests.support.club import members, play_out, table_of

pytestmark = pytest.mark.usefixtures("committing")


def test_an_erased_name_is_not_shown_again_from_memory(clock):
    anna, boris, clara = members(3)
    play_out(table_of([anna, clara]), clock)
    table = table_of([anna, boris])
    with changing(table.pk) as live:
        controls.announce(live, "Clara has gone home")
    closure.close(clara)
    with changing(table.pk) as live:
        assert live.table.announcement == f"Former member #{clara.player_id} has gone home"
