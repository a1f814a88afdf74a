"""Making up to the players for time in which the club could not serve them."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from games import deadlines
from games.clocks import OUTAGE
from games.models import Table
from realtime import locks, writer
from tournaments.rounds import progress

logger = logging.getLogger(__name__)

DATABASE_AWAY = (OperationalError, InterfaceError)
"""What a database raises when it is down, restarting or full."""
LOCK_TIMEOUT_SECONDS = 1.5
"""Long enough to outwait a move, and for `games.blocked` to forgive the turn at a held table."""


def forgive(lost: timedelta) -> None:
    """A short outage is added to the turns that it cut into. A long one restarts every clock."""
    if lost > OUTAGE:
        restart_clocks()
    else:
        turns = Table.objects.filter(due_at__isnull=False, turn_started_at__isnull=False)
        _for_each(turns.order_by("due_at"), partial(deadlines.give_back, lost=lost))


def restart_clocks() -> None:
    """Any number of processes may do this at once: each row is locked, and ends up the same."""
    _for_each(
        Table.objects.filter(due_at__isnull=False).order_by("due_at"), deadlines.restart_clock
    )
    _for_each(progress.upset_by_an_outage(), progress.put_off_after_outage)


@locks.timeout(LOCK_TIMEOUT_SECONDS)
def _for_each(rows: QuerySet[Any], mend: Callable[[int], None]) -> None:
    pks = list(rows.values_list("pk", flat=True))
    for first in range(0, len(pks), writer.MAX_BATCH):
        some = pks[first : first + writer.MAX_BATCH]
        outcomes = writer.write_all_in_queue([partial(mend, pk) for pk in some])
        for pk, outcome in zip(some, outcomes, strict=True):
            try:
                outcome()
            except DATABASE_AWAY as error:
                if not locks.is_timeout(error):
                    raise  # the outage is not over, so the caller must not say that it is
            except Exception:
                name = rows.model.__name__
                logger.exception("%s %s could not be given its time back", name, pk)
