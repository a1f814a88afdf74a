"""A turn in which another transaction kept the table locked costs its player nothing.

The table's own row cannot be written to then, so the cache remembers it for all processes.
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

NOTICEABLE = timedelta(seconds=1)
"""Anything shorter is two changes meeting in the ordinary way."""
LONGEST_GAP = timedelta(seconds=2)
"""Between failed attempts that met the same lock. A page sends its move again after a second."""
KEPT_SECONDS = 3600


@contextmanager
def record_timeout(table_id: int, since: float | None = None) -> Iterator[None]:
    """`since` is the monotonic time at which it was first wanted, if that is not now."""
    began = since or time.monotonic()
    try:
        yield
    except OperationalError as error:
        if locks.is_timeout(error):
            waited = timedelta(seconds=time.monotonic() - began)
            attempt(lambda: _note(table_id, waited))
        raise


def delayed_this_turn(table: Table) -> bool:
    span: tuple[datetime, datetime] | None = attempt(lambda: cache.get(_key(table.pk)))
    if not (span and table.turn_started_at):
        return False
    since, until = span
    return until - max(since, table.turn_started_at) >= NOTICEABLE


def _note(table_id: int, waited: timedelta) -> None:
    now = timezone.now()
    began = now - waited
    since, until = cache.get(_key(table_id), (began, began))
    if began - until > LONGEST_GAP:
        since = until = began
    cache.set(_key(table_id), (min(since, began), now), KEPT_SECONDS)
    if until - since < NOTICEABLE <= now - since:
        logger.warning("Table %s is locked by another transaction, and waits for it", table_id)


def _key(table_id: int) -> str:
    return f"blocked:{table_id}"
