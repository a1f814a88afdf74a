"""Tracks each table's last id, so that no restore or migration gives one out twice.

Links, emails and the ledger's keys hold ids, and must never come to mean another row.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Model

from accounts.models import Member

_before_migrating: dict[str, int] = {}


def last(model: type[Model]) -> int | None:
    """Return the highest id that the table ever gave out, or None if it has no automatic id."""
    if not (key := model._meta.auto_field):
        return None
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(query, [connection.ops.quote_name(table), key.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        given_out = cursor.fetchone()[0]
    # A row that is given its id by hand, as the club's settings are, does not move a sequence.
    highest = model._base_manager.order_by("pk").values_list("pk", flat=True).last()
    return max(given_out or 0, highest or 0)


def set_last(model: type[Model], last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(
                query, [connection.ops.quote_name(table), model._meta.pk.column, last_id]
            )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])


def all_last() -> dict[str, int]:
    """Return the last id of every table."""
    return {table: last(model) or 0 for table, model in _numbered_models().items()}


def skip_past(given_out: Mapping[str, int]) -> None:
    """Make each table count on from at least the given id."""
    for table, model in _numbered_models().items():
        if given_out.get(table, 0) > (last(model) or 0):
            set_last(model, given_out[table])


def before_migrating(**_signal: Any) -> None:
    """Remember SQLite's counters. It alters a table by copying it, which resets its counter."""
    if _has_sqlite_counters():
        with connection.cursor() as cursor:
            _before_migrating.update(cursor.execute("SELECT name, seq FROM sqlite_sequence"))


def after_migrating(**_signal: Any) -> None:
    with connection.cursor() as cursor:
        while _before_migrating:
            table, given_out = _before_migrating.popitem()
            query = "UPDATE sqlite_sequence SET seq = %s WHERE name = %s AND seq < %s"
            cursor.execute(query, [given_out, table, given_out])


def _has_sqlite_counters() -> bool:
    return connection.vendor == "sqlite" and bool(connection.introspection.table_names())


def _numbered_models() -> dict[str, type[Model]]:
    tables = connection.introspection.table_names()
    models = (each for each in apps.get_models(include_auto_created=True) if each._meta.auto_field)
    return {each._meta.db_table: each for each in models if each._meta.db_table in tables}


def club_identity() -> datetime | None:
    """Return the moment when the first member joined, which tells one club from another.

    It survives any change of release, name or secret key, because no member's row is ever deleted.
    """
    if Member._meta.db_table not in connection.introspection.table_names():
        return None
    return Member.objects.order_by("pk").values_list("joined_at", flat=True).first()
