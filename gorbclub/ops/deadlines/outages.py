"""Making up to the players for time in which the club could not serve them."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from core.db import locks, writer
from games.engine import deadlines
from games.engine.changes import Step
from games.engine.clocks import OUTAGE_THRESHOLD
from games.models import Table
from tournaments.rounds import progress

logger = logging.getLogger(__name__)

DATABASE_ERRORS = (OperationalError, InterfaceError)
"""What a database raises when it is down, restarting or full."""
TABLES_AT_ONCE = 64
LOCK_TIMEOUT_SECONDS = 1.5
"""Long enough to outwait a move, and for `games.engine.lock_waits` to forgive the turn at a held table."""


def forgive(lost: timedelta) -> None:
    """A short outage is added to the turns that it cut into. A long one restarts every clock."""
    if lost > OUTAGE_THRESHOLD:
        restart_clocks()
    else:
        turns = Table.objects.filter(due_at__isnull=False, turn_started_at__isnull=False)
        _mend_tables(turns, partial(deadlines.give_time_back.later, lost=lost))


def restart_clocks() -> None:
    """Any number of processes may do this at once: each row is locked, and ends up the same."""
    _mend_tables(Table.objects.filter(due_at__isnull=False), deadlines.restart_clock.later)
    with locks.timeout(LOCK_TIMEOUT_SECONDS):
        for pk in list(progress.affected_by_outage().values_list("pk", flat=True)):
            mend = partial(progress.postpone_after_outage, pk)
            _check(f"Tournament {pk}", partial(writer.write_in_queue, mend))


@locks.timeout(LOCK_TIMEOUT_SECONDS)
def _mend_tables(tables: QuerySet[Table], mend: Callable[[int], Step[None]]) -> None:
    pks = list(tables.order_by("due_at").values_list("pk", flat=True))
    for first in range(0, len(pks), TABLES_AT_ONCE):
        some = pks[first : first + TABLES_AT_ONCE]
        outcomes = writer.write_all_in_queue([mend(pk) for pk in some])
        for pk, outcome in zip(some, outcomes, strict=True):
            _check(f"Table {pk}", outcome.get)


def _check(name: str, mend: Callable[[], object]) -> None:
    try:
        mend()
    except Exception as error:
        if locks.is_outage(error):
            raise  # the outage is not over, so the caller must not say that it is
        if not locks.is_timeout(error):
            logger.exception("%s could not be given its time back", name)
