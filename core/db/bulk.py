"""Many rows of one model, written by one statement.

Django's `bulk_create` and `bulk_update` build an expression for each value, which takes ten times
as long as storing it. Here the rows travel as one JSON array, which the database unpacks. No signal
is sent, and a value must already be of its field's type: an integer, flag, string, time or JSON.
"""

from collections.abc import Sequence
from datetime import UTC
from functools import cache
from operator import itemgetter
from typing import Any

import orjson
from django.db import connection
from django.db.models import CharField, DateTimeField, Field, JSONField, Model

_MOST_PARAMETERS = 999
_ROWS = {
    "sqlite": "(SELECT key AS place, value AS cells FROM json_each(%s)) AS given",
    "postgresql": "jsonb_array_elements(%s::jsonb) WITH ORDINALITY AS given(cells, place)",
}


def insert(rows: Sequence[Model]) -> None:
    """Store new rows in their order, and give them their ids."""
    if not rows:
        return
    model = type(rows[0])
    fields, key = _inserted(model), model._meta.auto_field
    sql = _insert_sql(model, fields, connection.vendor)
    with connection.cursor() as cursor:
        cursor.execute(f'{sql} RETURNING "{key.column}"' if key else sql, [_json(rows, fields)])
        if key:
            # Ids rise in the order of insertion, but may be returned in any.
            for row, (pk,) in zip(rows, sorted(cursor.fetchall()), strict=True):
                row.pk = pk
    alias = connection.alias
    for row in rows:
        row._state.adding, row._state.db = False, alias


def insert_missing(rows: Sequence[Model]) -> None:
    """Pass over any row that a unique constraint would refuse. None is given its id."""
    if rows:
        fields = _inserted(type(rows[0]))
        sql = _insert_sql(type(rows[0]), fields, connection.vendor)
        with connection.cursor() as cursor:
            cursor.execute(f"{sql} ON CONFLICT DO NOTHING", [_json(rows, fields)])


def insert_with_floats(rows: Sequence[Model]) -> None:
    """For rows of floats and integers, with keys of their own. SQLite would round a JSON float."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = list(meta.concrete_fields)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots, at_a_time = f"({', '.join(['%s'] * len(fields))})", _MOST_PARAMETERS // len(fields)
    with connection.cursor() as cursor:
        for first in range(0, len(rows), at_a_time):
            some = rows[first : first + at_a_time]
            values = ", ".join([slots] * len(some))
            cursor.execute(
                f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {values}',
                [getattr(row, field.attname) for row in some for field in fields],
            )


def update(rows: Sequence[Model], *names: str) -> None:
    """Save these fields of stored rows."""
    if not rows:
        return
    model = type(rows[0])
    fields: tuple[Any, ...] = (model._meta.pk, *map(model._meta.get_field, names))
    with connection.cursor() as cursor:
        cursor.execute(_update_sql(model, fields, connection.vendor), [_json(rows, fields)])


def _inserted(model: type[Model]) -> tuple[Field[Any, Any], ...]:
    return tuple(each for each in model._meta.concrete_fields if each != model._meta.auto_field)


def _json(rows: Sequence[Model], fields: tuple[Field[Any, Any], ...]) -> str:
    cells_of = itemgetter(*(field.attname for field in fields))
    table = [list(cells_of(vars(row))) for row in rows]
    for at, field in enumerate(fields):
        if isinstance(field, DateTimeField):
            for cells in table:
                cells[at] = cells[at] and cells[at].astimezone(UTC)
    return orjson.dumps(table, default=list, option=orjson.OPT_UTC_Z).decode()


@cache
def _insert_sql(model: type[Model], fields: tuple[Field[Any, Any], ...], vendor: str) -> str:
    meta = model._meta
    columns = ", ".join(f'"{field.column}"' for field in fields)
    cells = ", ".join(_cell(field, at, vendor) for at, field in enumerate(fields))
    sql = f'INSERT INTO "{meta.db_table}" ({columns}) SELECT {cells} FROM {_ROWS[vendor]}'
    return f"{sql} ORDER BY place"


@cache
def _update_sql(model: type[Model], fields: tuple[Field[Any, Any], ...], vendor: str) -> str:
    table = model._meta.db_table
    key, *changes = (
        f'"{each.column}" = {_cell(each, at, vendor)}' for at, each in enumerate(fields)
    )
    return f'UPDATE "{table}" SET {", ".join(changes)} FROM {_ROWS[vendor]} WHERE "{table}".{key}'


def _cell(field: Any, at: int, vendor: str) -> str:
    """The SQL for one value of a row, in the form in which Django stores it."""
    if vendor == "postgresql":
        # A cast to varchar would cut a string short, where the column itself refuses it.
        kind = "text" if isinstance(field, CharField) else field.cast_db_type(connection)
        if isinstance(field, JSONField):
            return f"nullif(cells -> {at}, 'null')"
        return f"(cells ->> {at})::{kind}"
    value = f"json_extract(cells, '$[{at}]')"
    if isinstance(field, JSONField):
        return f"nullif(json_quote({value}), 'null')"
    if isinstance(field, DateTimeField):
        return f"rtrim(replace({value}, 'T', ' '), 'Z')"
    return value
