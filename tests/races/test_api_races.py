from functools import partial

import pytest

from accounts.api.idempotency import IdempotentRequest
from games.models import Table
from tests.support import club
from tests.support.api import Caller
from tests.support.racing import COMMITTING, at_once, cut_in

pytestmark = pytest.mark.usefixtures("committing")


@pytest.mark.parametrize("overlap", [at_once, cut_in, partial(cut_in, before=COMMITTING)])
def test_overlapping_repeats_of_a_key_are_done_once_and_get_one_answer(overlap):
    anna, answers = club.member("Anna"), []
    keyed = IdempotentRequest(anna.pk, "key", "request")

    def start():
        answers.append(keyed.once(lambda: club.casual_table([anna]).code))

    assert overlap(start, start) == []
    assert answers == [Table.objects.get().code] * 2


def test_a_move_and_its_overlapping_repeat_go_through_the_writer_as_one():
    table = club.table_of(club.members(2))
    mover = club.look(table).to_move.player.member
    callers, answers = [Caller(mover), Caller(mover)], []
    view = callers[0].get(f"tables/{table.code}/")

    def send(caller):
        answers.append(caller.move(view))

    assert at_once(*(partial(send, each) for each in callers)) == []
    assert answers == [{"version": view["version"] + 1}] * 2
    assert len(table.hands.get().log) == 1
