"""The one way to change a table: lock it, change it, save it under a new version, push.

Only the sweep goes round it, to put off the deadline of a table at which a change has just failed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games import blocked, table_cache
from games.live import LiveTable
from games.models import Seat, Table
from games.table_view import views_of
from realtime import prepared
from realtime.push import publish_now

_COLUMNS = [field.attname for field in Table._meta.fields]
_SEAT_COLUMNS = [field.attname for field in Seat._meta.fields if not field.primary_key]


def topic(table_id: int) -> str:
    return f"table.{table_id}"


@contextmanager
def changing(table_id: int) -> Iterator[LiveTable]:
    """Whoever changes the table sets `changed`, and saves only its hand: the rest is saved here."""
    with blocked.noting(table_id), transaction.atomic():
        if not (found := _locked(table_id)):
            raise Table.DoesNotExist(table_id)
        table = found[0]
        live, before = table_cache.take(table) or LiveTable.of(table), vars(table).copy()
        seats_before = {seat.id: vars(seat).copy() for seat in live.seats}
        yield live
        _save_seats(live, seats_before)
        if live.changed:
            table.version = live.next_version
            after = vars(table)
            prepared.update([table], *[name for name in _COLUMNS if after[name] != before[name]])
        transaction.on_commit(lambda: _committed(live), robust=True)


def _save_seats(live: LiveTable, before: dict[int, dict[str, Any]]) -> None:
    touched = [seat for seat in live.seats if vars(seat) != before.get(seat.id)]
    if names := {name for seat in touched for name in _differing(seat, before.get(seat.id))}:
        prepared.update(touched, *sorted(names))
        live.changed = True  # or another process would go on with the seats that it remembers


def _differing(seat: Seat, before: dict[str, Any] | None) -> list[str]:
    """Every column, for a seat that has just been added."""
    return [name for name in _SEAT_COLUMNS if not before or vars(seat)[name] != before[name]]


@prepared.Query
def _locked(table_id: int) -> QuerySet[Table]:
    return Table.objects.select_for_update(no_key=True).filter(pk=table_id)


def _committed(live: LiveTable) -> None:
    if live.changed:
        publish_now(topic(live.table.pk), views_of(live))
    table_cache.keep(live)  # only now, since the next change will work on these very objects
