"""The one way to change a table: lock it, change it, save it under a new version, push."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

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
        live = LiveTable.of(Table.objects.select_for_update().get(pk=table_id))
        yield live
        if live.changed:
            live.table.version = live.next_version
            live.table.save()
            publish_later(topic(table_id), lambda: views_of(live))
