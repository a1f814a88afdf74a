"""Tables as this process last committed them, so that a move need not read and replay its hand.

An entry is used only if its version is the stored one, so other processes cannot make it lie.
"""

import threading
from collections import OrderedDict

from django.utils import timezone

from games.live import LiveTable
from games.models import Table

MOST_TABLES = 2000

_lock = threading.Lock()
_tables: OrderedDict[str, LiveTable] = OrderedDict()


def take(table: Table) -> LiveTable | None:
    """The entry is removed, so what a failed change has done to it can never be seen."""
    with _lock:
        live = _tables.pop(table.code, None)
    if live is None or live.table.version != table.version:
        return None
    return LiveTable(table, live.seats, live.hand, live.state, live.balances, timezone.now())


def keep(live: LiveTable) -> None:
    if not live.table.closed_at:
        with _lock:
            _tables[live.table.code] = live
            if len(_tables) > MOST_TABLES:
                _tables.popitem(last=False)
