"""Tables that play the same deals. None starts a deal, or closes, until all are ready to."""

from django.db.models import Q, QuerySet

from games.engine.live import LiveTable
from games.lifecycle import between_hands
from games.models import Table


def are_all_waiting(tables: QuerySet[Table]) -> bool:
    """Whether any is open, and every open one is waiting only for the others."""
    open_ = tables.filter(closed_at=None)
    return (
        not open_.filter(Q(is_held=False) | Q(paused_at__isnull=False)).exists() and open_.exists()
    )


def go_on(live: LiveTable) -> None:
    """Show the deal just played, and start the next. Only once all the tables have been waiting."""
    live.table.is_held = False
    live.table.shown_up_to = live.hand_number
    between_hands.deal_or_close(live)
