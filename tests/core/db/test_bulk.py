from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.db import DataError, connection

from banks.models import Posting
from core.db import bulk
from games.models import Commitment, Hand, Table
from tests.support.club import members, table_of
from tournaments.models import Rating

pytestmark = pytest.mark.django_db

MOMENTS = [
    datetime(2030, 3, 1, 18, tzinfo=UTC),
    datetime(2030, 3, 1, 0, 0, 0, 10, tzinfo=ZoneInfo("Europe/Moscow")),
]


def test_new_rows_get_their_own_ids_in_order(django_assert_num_queries):
    postings = [Posting(key=f"k{1000 - n}", reason="grant") for n in range(300)]
    with django_assert_num_queries(1):
        bulk.insert(postings)
    stored = Posting.objects.order_by("pk").values_list("pk", "key")
    assert list(stored) == [(posting.pk, posting.key) for posting in postings]


def test_a_row_that_brings_its_key_keeps_it():
    made = [Commitment.fresh() for _ in range(3)]
    bulk.insert(made)
    assert [Commitment.objects.get(pk=each.pk).secret for each in made] == [c.secret for c in made]


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_time_is_stored_as_django_stores_it(moment):
    bulk.insert([Posting(key="ours", created_at=moment)])
    Posting.objects.create(key="theirs", created_at=moment)
    with connection.cursor() as cursor:
        cursor.execute("SELECT DISTINCT CAST(created_at AS text) FROM banks_posting")
        assert len(cursor.fetchall()) == 1


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Table, {"announcement": "«Т'Z\" \\ %s ?\n😀", "due_at": None, "is_held": True}),
        (Table, {"announcement": "007", "due_at": MOMENTS[1], "rotations": None}),
        (Hand, {"result": None, "log": [["6S", 1, "null"]], "carried": 2**63 - 1}),
        (Hand, {"result": {"by": None, "имя": [1.5]}, "log": [], "stacks": "a string"}),
    ],
)
def test_an_update_stores_each_kind_of_value_and_touches_no_other_row(model, values):
    people = members(4)
    table_of(people[:2]), table_of(people[2:])
    row, other = model.objects.order_by("pk")
    untouched = model.objects.values().get(pk=other.pk)
    vars(row).update(values)
    bulk.update([row], *values)
    assert model.objects.values(*values).get(pk=row.pk) == values
    assert model.objects.values().get(pk=other.pk) == untouched
    empty = {f"{name}__isnull": True for name, value in values.items() if value is None}
    assert model.objects.filter(pk=row.pk, **empty).exists()


@pytest.mark.postgresql_only
def test_a_string_that_is_too_long_is_refused_and_not_cut():
    with pytest.raises(DataError):
        bulk.insert([Posting(key="k" * 101)])


def test_rows_that_are_there_already_can_be_passed_over():
    Posting.objects.create(key="old", reason="grant")
    bulk.insert_missing([Posting(key=key, reason="prize") for key in ("old", "new")])
    assert dict(Posting.objects.values_list("key", "reason")) == {"old": "grant", "new": "prize"}


def test_floats_are_stored_to_their_last_bit(monkeypatch):
    monkeypatch.setattr(bulk, "_MAX_PARAMETERS", 9)
    made = [
        Rating(player=person.player, mu=1500 + number / 7, sigma=0.1 * 3**-number, tables=number)
        for number, person in enumerate(members(5))
    ]
    bulk.insert_with_floats(made)
    assert [each.skill for each in Rating.objects.order_by("pk")] == [each.skill for each in made]
