"""Tables that play the same deals. None starts a deal, or closes, until all are ready to."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from games import between_hands
from games.changes import changing
from games.models import Table


@transaction.atomic
def go_on_together(table_ids: Collection[int]) -> None:
    """If every table is waiting for the others, show the deal just played and start the next."""
    tables = Table.objects.filter(pk__in=table_ids, closed_at=None)
    if tables.filter(Q(is_held=False) | Q(paused_at__isnull=False)).exists():
        return
    # All are locked before any goes on, since each will lock an account that the others need.
    held = list(tables.select_for_update(no_key=True).order_by("pk"))
    if all(table.is_held and not table.paused_at for table in held):
        for table in held:
            with changing(table.pk) as live:
                live.table.is_held = False
                live.table.shown_up_to = live.hand_number
                between_hands.deal_or_close(live)
