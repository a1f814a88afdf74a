from random import Random

import pytest
from django.db import transaction
from django.db.models import F

from banks.ledger import Line
from banks.models import Reason
from games import attendance, casual, chips, moves, table_cache
from games.changes import changing
from games.models import Hand, Table
from games.table_view import views_of
from tests.support.club import (
    casual_table,
    command,
    look,
    members,
    play,
    stir,
    table_of,
)

pytestmark = pytest.mark.usefixtures("committing")


def stored(live):
    seats = [{k: v for k, v in vars(seat).items() if k != "_state"} for seat in live.seated]
    return views_of(live), seats, live.state


def test_a_remembered_table_is_always_the_stored_one(clock):
    rng, people = Random(1), members(6)
    table = casual_table(people[:4], chairs=5, buy_in=40)
    deeds = [casual.sit, casual.stay] * 3 + [casual.pay_in, casual.top_up, moves.come_back]
    deeds += [casual.sit_out, casual.leave, lambda table_id, _: attendance.dropped(table_id)]
    for _ in range(250):
        if look(table).table.closed_at:
            table = casual_table(people[:4], chairs=5, buy_in=40)
        with changing(table.pk) as remembered:
            assert stored(remembered) == stored(look(table))
        stir(table, clock, rng, people, deeds)
    assert Hand.objects.count() > 3


def test_a_move_that_is_rolled_back_is_forgotten():
    table = table_of(members(2))
    with transaction.atomic():
        play(table)
        transaction.set_rollback(True)
    with changing(table.pk) as live:
        assert live.hand.moves == []


def test_a_change_made_by_another_process_is_noticed():
    table = table_of(members(2))
    Table.objects.update(version=F("version") + 1)
    assert table_cache.take(Table.objects.get(pk=table.pk)) is None


def test_an_ordinary_move_reads_one_row_and_writes_two(django_assert_num_queries):
    table = table_of(members(3))
    live = look(table)
    with django_assert_num_queries(5):  # with BEGIN and COMMIT
        moves.make_move(table.pk, live.to_move.player_id, command(live))


def test_a_change_to_a_seat_alone_is_saved_under_a_new_version():
    table = table_of(members(2))
    version = look(table).table.version
    with changing(table.pk) as live:
        live.seats[1].time_bank_ms = 7
    assert (look(table).seats[1].time_bank_ms, look(table).table.version) == (7, version + 1)


def test_a_posting_that_is_made_again_counts_once():
    table = table_of(members(2))
    with changing(table.pk) as live:
        for _ in range(2):
            chips.post(live, "k", Reason.SHARE, [Line(live.seats[0].stack_id, table.bank_id, 5)])
    assert live.balances == look(table).balances
