"""Records waits for a table's row lock, so that a player is not charged for the delay.

The locked row cannot be written to, so the record is kept in the cache, for all processes.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import OperationalError
from django.utils import timezone

from core.db import locks
from core.optional_cache import attempt
from games.models import Table

logger = logging.getLogger(__name__)

MIN_DELAY = timedelta(seconds=1)
"""A shorter wait is ordinary contention between two changes, and is ignored."""
MAX_GAP = timedelta(seconds=2)
"""Timeouts this close together count as one wait. A page resends its move after a second."""
CACHE_TIMEOUT = 3600


@contextmanager
def record_timeout(table_id: int, since: float | None = None) -> Iterator[None]:
    """Record the wait if the block times out on a lock.

    `since` is the monotonic time at which the caller began to wait, if that was earlier than now.
    """
    began = since or time.monotonic()
    try:
        yield
    except OperationalError as error:
        if locks.is_timeout(error):
            waited = timedelta(seconds=time.monotonic() - began)
            attempt(lambda: _record(table_id, waited))
        raise


def delayed_this_turn(table: Table) -> bool:
    """Return whether a lock held the table up for at least `MIN_DELAY` of the current turn."""
    span: tuple[datetime, datetime] | None = attempt(lambda: cache.get(_key(table.pk)))
    if not (span and table.turn_started_at):
        return False
    since, until = span
    return until - max(since, table.turn_started_at) >= MIN_DELAY


def _record(table_id: int, waited: timedelta) -> None:
    now = timezone.now()
    began = now - waited
    since, until = cache.get(_key(table_id), (began, began))
    if began - until > MAX_GAP:
        since = until = began
    cache.set(_key(table_id), (min(since, began), now), CACHE_TIMEOUT)
    if until - since < MIN_DELAY <= now - since:
        logger.warning("Table %s is locked by another transaction, and waits for it", table_id)


def _key(table_id: int) -> str:
    return f"blocked:{table_id}"
