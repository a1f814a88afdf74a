"""Gives players back the time in which the club could not serve them."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from core.db import locks, writer
from core.db.batches import batches
from games.engine import deadlines
from games.engine.changes import Step
from games.engine.clocks import OUTAGE_THRESHOLD
from games.models import Table
from tournaments.rounds import progress

logger = logging.getLogger(__name__)

DATABASE_ERRORS = (OperationalError, InterfaceError)
"""What a database raises when it is down, restarting or full."""
BATCH_SIZE = 64
LOCK_TIMEOUT = 1.5
"""Seconds. It outlasts a move, and is long enough for a locked table's turn not to be charged."""


def forgive(lost: timedelta) -> None:
    """Add a short outage to the turns that it interrupted. After a long one, restart the clocks."""
    if lost > OUTAGE_THRESHOLD:
        restart_clocks()
    else:
        turns = Table.objects.filter(due_at__isnull=False, turn_started_at__isnull=False)
        _change_tables(turns, partial(deadlines.give_time_back.later, lost=lost))


def restart_clocks() -> None:
    """Start every running turn afresh. Several processes may safely do this at once."""
    _change_tables(Table.objects.filter(due_at__isnull=False), deadlines.restart_clock.later)
    with locks.timeout(LOCK_TIMEOUT):
        for pk in list(progress.affected_by_outage().values_list("pk", flat=True)):
            change = partial(progress.postpone_after_outage, pk)
            _attempt(f"Tournament {pk}", partial(writer.write_in_queue, change))


@locks.timeout(LOCK_TIMEOUT)
def _change_tables(tables: QuerySet[Table], change: Callable[[int], Step[None]]) -> None:
    for some in batches(list(tables.order_by("due_at").values_list("pk", flat=True)), BATCH_SIZE):
        outcomes = writer.write_all_in_queue([change(pk) for pk in some])
        for pk, outcome in zip(some, outcomes, strict=True):
            _attempt(f"Table {pk}", outcome.get)


def _attempt(name: str, change: Callable[[], object]) -> None:
    try:
        change()
    except Exception as error:
        if locks.is_outage(error):
            raise  # the outage is not over, so the caller must not say that it is
        if not locks.is_timeout(error):
            logger.exception("%s could not be given its time back", name)
