"""The one way to change a table: lock it, change it, save it under a new version, push."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import recent
from games.live import LiveTable
from games.models import Table
from games.table_view import views_of
from realtime.push import publish_later


def topic(table_id: int) -> str:
    return f"table.{table_id}"


@contextmanager
def changing(table_id: int) -> Iterator[LiveTable]:
    """Whoever changes the table sets `changed`, and saves the seats and hand that they touch."""
    with transaction.atomic():
        table = Table.objects.select_for_update(no_key=True).get(pk=table_id)
        live, before = recent.take(table) or LiveTable.of(table), _columns(table)
        yield live
        if live.changed:
            table.version = live.next_version
            table.save(update_fields=[name for name, _ in _columns(table) - before])
            publish_later(topic(table_id), lambda: views_of(live))
        # After the push is built, since the next change will work on these very objects.
        transaction.on_commit(lambda: recent.keep(live))


def _columns(table: Table) -> set[tuple[str, object]]:
    return {(field.attname, getattr(table, field.attname)) for field in Table._meta.fields}
