"""Statements for a move's way, whose SQL is built once.

The ORM takes ten times as long to build a small statement as SQLite takes to run it. These are
still written as querysets and fields, but they send no signals and convert no value's type.
"""

from collections.abc import Callable, Hashable, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import count, islice
from typing import Any, Generic, TypeVar

import orjson
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    BooleanField,
    CharField,
    DateTimeField,
    Expression,
    Field,
    ForeignKey,
    IntegerField,
    JSONField,
    Model,
    QuerySet,
)
from django.db.models.base import ModelState
from django.db.models.query import (  # type: ignore[attr-defined]
    ModelIterable,
    ValuesListIterable,
    get_related_populators,
)
from django.db.transaction import TransactionManagementError

Row = TypeVar("Row")

LONGEST_LIST = 16
"""Each length of a list is a statement of its own, so longer ones are left to the ORM."""
_ONE = -1


class _Slot(Expression):
    """Stands for an argument while a query is compiled."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def _is_plain(rows: Any) -> bool:
    if rows._iterable_class is not ModelIterable:
        return rows._iterable_class is ValuesListIterable
    return not (rows.query.annotation_select or rows._prefetch_related_lookups)


class _Compiled:
    def __init__(self, rows: QuerySet[Any, Any], database: Any) -> None:
        if not _is_plain(rows):
            raise TypeError("Only whole models and plain tuples can be prepared.")
        self.locks = rows.query.select_for_update
        self.compiler = compiler = rows.query.get_compiler(connection=database)
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.model = rows.model if rows._iterable_class is ModelIterable else None
        if self.model:
            self.own = [columns[at].target.attname for at in compiler.klass_info["select_fields"]]
            self.joins = get_related_populators(compiler.klass_info, compiler.select, rows.db)

    def build(self, row: Sequence[Any]) -> Any:
        if self.model is None:
            return tuple(row)
        made: Model = object.__new__(self.model)  # as unpickling does, which is far quicker
        vars(made).update(zip(self.own, row, strict=False), _state=ModelState())
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
        for join in self.joins:
            join.populate(row, made)
        return made


class Query(Generic[Row]):
    """Decorates a function that builds a queryset of models or tuples. A call lists its rows.

    The arguments are numbers, strings, times, None or lists. The function is
    given stand-ins, so it may only filter by them, and must read nothing else that can change.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._compiled: dict[Hashable, _Compiled] = {}

    def __call__(self, *arguments: Any) -> list[Row]:
        database, values = connections[DEFAULT_DB_ALIAS], []
        shape: list[int | None] = []
        for argument in arguments:
            if argument is None:
                shape.append(None)
            elif not isinstance(argument, list):
                shape.append(_ONE)
                values.append(
                    _time(argument, database) if isinstance(argument, datetime) else argument
                )
            elif len(argument) <= LONGEST_LIST:
                shape.append(len(argument))
                values += argument
            else:
                return list(self._build(*arguments))
        key = (database.vendor, *shape)
        if not (compiled := self._compiled.get(key)):
            try:
                compiled = self._compiled[key] = _Compiled(self._with_slots(shape), database)
            except EmptyResultSet:
                return []
        if compiled.locks and not database.in_atomic_block:
            raise TransactionManagementError("A lock needs a transaction.")
        filled = [values[p.index] if type(p) is _Slot else p for p in compiled.parameters]
        rows = _run(database, compiled.sql, [filled])
        if compiled.converters:
            rows = compiled.compiler.apply_converters(rows, compiled.converters)
        return [compiled.build(row) for row in rows]

    def _with_slots(self, shape: list[int | None]) -> QuerySet[Any, Row]:
        slots = map(_Slot, count())

        def stand_in(size: int | None) -> object:
            if size is None:
                return None
            return next(slots) if size == _ONE else list(islice(slots, size))

        return self._build(*map(stand_in, shape))


def update(rows: Sequence[Model], *names: str) -> None:
    """Save these fields of stored rows of one model."""
    database = connections[DEFAULT_DB_ALIAS]
    statement = _update(type(rows[0]), names)
    _run(database, statement.sql, [statement.values(row, database) for row in rows])


def insert(row: Model) -> None:
    """Store a new row, and give it its id."""
    database, statement = connections[DEFAULT_DB_ALIAS], _insert(type(row))
    sql = f'{statement.sql} RETURNING "{row._meta.pk.column}"'
    [(row.pk,)] = _run(database, sql, [statement.values(row, database)])
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_all(rows: Sequence[Model]) -> None:
    """Store new rows of one model in order, where nobody needs their ids."""
    database, statement = connections[DEFAULT_DB_ALIAS], _insert(type(rows[0]))
    _run(database, statement.sql, [statement.values(row, database) for row in rows])


def insert_with_ids(rows: Sequence[Model], told_apart_by: str) -> None:
    """As `bulk_create` does, in a fifth of the time. The ids are found by a unique column."""
    insert_all(rows)
    by_key = {getattr(row, told_apart_by): row for row in rows}
    stored = type(rows[0])._base_manager.filter(**{f"{told_apart_by}__in": by_key})
    for key, pk in stored.values_list(told_apart_by, "pk"):
        row = by_key[key]
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


class _Write:
    def __init__(self, sql: str, fields: list[Any]) -> None:
        self.sql = sql
        self._fields = [(field.attname, _adapter_for(field)) for field in fields]

    def values(self, row: Model, database: Any) -> list[Any]:
        held = vars(row)
        return [
            held[name] if adapt is None or held[name] is None else adapt(held[name], database)
            for name, adapt in self._fields
        ]


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> _Write:
    meta = model._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return _Write(sql, [*fields, meta.pk])


@cache
def _insert(model: type[Model]) -> _Write:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    return _Write(f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({slots})', fields)


def _adapter_for(field: Any) -> Callable[[Any, Any], Any] | None:
    """None for what a driver takes as it is."""
    if isinstance(field, DateTimeField):
        return _time
    if isinstance(field, JSONField):
        return lambda value, _database: orjson.dumps(value, default=list).decode()
    is_plain = isinstance(field, BooleanField | CharField | ForeignKey | IntegerField)
    return None if is_plain else field.get_db_prep_save


def _time(value: datetime, database: Any) -> datetime | str:
    """SQLite keeps times as text, in UTC."""
    is_text = database.vendor == "sqlite"
    return value.astimezone(UTC).replace(tzinfo=None).isoformat(" ") if is_text else value


def _run(database: Any, sql: str, rows: list[list[Any]]) -> list[Any]:
    """Once for each row of parameters. Returns what the statement gives, if anything."""
    is_watched = database.execute_wrappers or database.force_debug_cursor
    if database.vendor != "sqlite" or database.connection is None or is_watched:
        with database.cursor() as cursor:
            return _execute(cursor, sql, rows)
    # Django's cursor costs twice what SQLite's work does.
    database.validate_no_broken_transaction()
    with database.wrap_database_errors:
        return _execute(database.connection.cursor(), _with_question_marks(sql), rows)


def _execute(cursor: Any, sql: str, rows: list[list[Any]]) -> list[Any]:
    if len(rows) > 1:
        cursor.executemany(sql, rows)
        return []
    cursor.execute(sql, rows[0])
    return list(cursor.fetchall()) if cursor.description else []


@cache
def _with_question_marks(sql: str) -> str:
    return sql % (("?",) * sql.count("%s"))
