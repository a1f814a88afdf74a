"""Prepared statements must read and store exactly what the ORM would."""

from datetime import datetime, timedelta, timezone

import pytest
from django.db import IntegrityError, transaction
from django.db.models import F
from django.db.transaction import TransactionManagementError

from banks.models import Account, Posting, Reason
from games.models import Hand, Seat, Table
from realtime import prepared
from tests.support.club import fresh, members, play_hand, table_of

pytestmark = pytest.mark.django_db

IN_MOSCOW = datetime(2030, 3, 1, 21, tzinfo=timezone(timedelta(hours=3)))


def fields(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


@pytest.fixture
def table():
    opened = table_of(members(3))
    play_hand(opened)
    return opened


@pytest.mark.parametrize("model", [Table, Hand, Seat, Account, Posting])
def test_rows_are_read_as_the_orm_reads_them(table, model):
    def everything():
        return model.objects.order_by("pk")

    read = prepared.Query(everything)()
    assert read
    assert list(map(fields, read)) == list(map(fields, everything()))
    assert vars(read[0]._state).items() >= {"adding": False, "db": "default"}.items()


def test_joined_rows_cost_no_more_queries(table, django_assert_num_queries):
    seats = prepared.Query(lambda pk: Seat.objects.filter(table=pk).select_related("player"))
    with django_assert_num_queries(1):
        assert {seat.player.name for seat in seats(table.pk)} == {"Anna", "Борис", "Clara"}


def test_one_query_answers_for_each_shape_of_its_arguments(table):
    def build(ids, left_at):
        return Seat.objects.filter(pk__in=ids, left_at=left_at).order_by("pk").values_list("pk")

    query, ids = prepared.Query(build), sorted(table.seats.values_list("pk", flat=True))
    Seat.objects.filter(pk=ids[0]).update(left_at=IN_MOSCOW)
    many = [*ids, *range(-prepared.LONGEST_LIST, 0)]
    for some in ([], ids[:1], ids[1:2], ids, many):
        for left_at in (None, IN_MOSCOW):
            assert query(some, left_at) == list(build(some, left_at))
    assert query(ids, IN_MOSCOW) == [(ids[0],)]


def test_text_is_a_value_and_never_sql():
    key = "%s ? '; -- 100%"
    prepared.insert(posting := Posting(key=key, reason=Reason.GRANT))
    assert prepared.Query(lambda key: Posting.objects.filter(key=key))(key) == [posting]
    assert Posting.objects.values_list("key", "reason").get() == (key, "grant")


@pytest.mark.parametrize("moment", [IN_MOSCOW, IN_MOSCOW + timedelta(microseconds=7), None])
def test_the_orm_finds_what_was_written(table, moment):
    hand = table.hands.get()
    hand.finished_at, hand.result, hand.log = moment, None, [hand.moves[0]._replace(command_id="ё")]
    prepared.update([hand], "finished_at", "result", "log")
    stored = Hand.objects.get(finished_at=moment, result__isnull=True)
    assert stored.moves == hand.moves


def test_only_the_named_fields_of_the_given_rows_are_written(table):
    *changed, other = table.seats.order_by("pk")
    for seat in (*changed, other):
        seat.set_aside, seat.is_leaving, seat.bought = -seat.pk, True, 9
    prepared.update(changed, "set_aside", "is_leaving")
    stored = [(s.set_aside, s.is_leaving, s.bought) for s in map(fresh, (*changed, other))]
    assert stored == [*((-seat.pk, True, 0) for seat in changed), (0, False, 0)]


def test_errors_are_djangos_and_a_doomed_transaction_takes_nothing_more():
    with pytest.raises(IntegrityError), transaction.atomic():
        prepared.insert_all([Posting(key="twice"), Posting(key="twice")])
    with transaction.atomic():
        transaction.set_rollback(True)
        with pytest.raises(TransactionManagementError):
            prepared.insert(Posting(key="late"))
    assert not Posting.objects.exists()


@pytest.mark.parametrize(
    "build",
    [
        lambda: Table.objects.values("pk"),
        lambda: Table.objects.values_list("pk", flat=True),
        lambda: Table.objects.values_list("pk", named=True),
        lambda: Table.objects.annotate(chips=F("bank__balance")),
        lambda: Table.objects.prefetch_related("seats"),
    ],
)
def test_what_would_come_out_unlike_the_orms_rows_is_refused(build):
    with pytest.raises(TypeError, match="can be prepared"):
        prepared.Query(build)()


def test_a_lock_needs_a_transaction_every_time(committing):
    locked = prepared.Query(lambda: Table.objects.select_for_update(no_key=True))
    with transaction.atomic():
        assert locked() == []
    with pytest.raises(TransactionManagementError):
        locked()
