"""The one way to change a table: lock it, change it, save it under a new version, push."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from games import recent
from games.live import LiveTable
from games.models import Table
from games.table_view import views_of
from realtime import prepared
from realtime.push import publish_now

_COLUMNS = [field.attname for field in Table._meta.fields]


def topic(table_id: int) -> str:
    return f"table.{table_id}"


@contextmanager
def changing(table_id: int) -> Iterator[LiveTable]:
    """Whoever changes the table sets `changed`, and saves the seats and hand that they touch."""
    with transaction.atomic():
        if not (found := _locked(table_id)):
            raise Table.DoesNotExist(table_id)
        table = found[0]
        live, before = recent.take(table) or LiveTable.of(table), vars(table).copy()
        yield live
        if live.changed:
            table.version = live.next_version
            after = vars(table)
            prepared.update([table], *[name for name in _COLUMNS if after[name] != before[name]])
        transaction.on_commit(lambda: _committed(live), robust=True)


@prepared.Query
def _locked(table_id: int) -> QuerySet[Table]:
    return Table.objects.select_for_update(no_key=True).filter(pk=table_id)


def _committed(live: LiveTable) -> None:
    if live.changed:
        publish_now(topic(live.table.pk), views_of(live))
    recent.keep(live)  # only now, since the next change will work on these very objects
