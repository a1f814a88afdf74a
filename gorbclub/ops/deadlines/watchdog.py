"""A web process vouches for the time in which its players could move. Only that time counts.

It writes down how far it has served. After a failure or a stall it first gives the lost time back,
and only then moves that mark on, so no timeout and no charge to a time bank can come between.
"""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from django.core.cache import cache
from django.db import Error, connection
from django.utils import timezone

from core.db import writer
from games.engine import deadlines
from games.engine.clocks import OUTAGE_THRESHOLD
from games.models import WebProcess
from games.models.web_processes import served_until
from gorbclub.ops.deadlines import outages

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.25
VOUCH_EVERY = timedelta(seconds=1)
STALL = timedelta(seconds=3)
"""A longer gap, even with no error, was a frozen process or a database that did not answer."""

_current: "Watchdog | None" = None


class Watchdog:
    def __init__(self, name: str) -> None:
        self.name = name
        self.can_write = True
        self.looked_at = timezone.now()
        self.listened_at: datetime | None = None
        """When the loop that reads the sockets last said that it was turning."""
        self._served_until: datetime | None = None
        self._has_failed = False
        self._failures = writer.failures()

    def look(self) -> None:
        try:
            self._vouch()
        except Exception as error:
            if not self._has_failed:
                logger.error("Players cannot be served, so their clocks are held: %r", error)
            self._has_failed, self.can_write = True, not isinstance(error, Error)
            if not self.can_write:
                _drop_connections()
        else:
            if self._has_failed:
                logger.warning("Players are served again, and have their time back")
            self._has_failed, self.can_write = False, True
        self.looked_at = timezone.now()

    def _vouch(self) -> None:
        now, failures = timezone.now(), writer.failures()
        if self.listened_at and now - self.listened_at > VOUCH_EVERY:
            return  # moves may be lying unread
        cache.get("watchdog")  # without Redis, a player hears of their turn seconds late
        marks = served_until()
        last = self._served_until or marks.get(self.name)  # a restart takes over its own row
        if self._has_failed and last:
            # Or one process that cannot write would restart everybody's clocks at every look.
            writer.submit(partial(self._mark, last, [], failures)).result()
        is_upset = self._has_failed or failures != self._failures or not self._served_until
        gone = {
            name: at
            for name, at in marks.items()
            if name != self.name and now - at > OUTAGE_THRESHOLD
        }
        lost_since = list(gone.values())
        if last and (is_upset or now - last > STALL):
            lost_since.append(last)
        if lost_since:
            lost = timezone.now() - min(lost_since)
            outages.forgive(lost)
            logger.info("Made up for an outage of %.1f s", lost.total_seconds())
            now = timezone.now()
        elif last and abs(now - last) < VOUCH_EVERY and not deadlines.due_tables().exists():
            return
        # Behind the moves that are queued already, so that none of them can lose to a timeout.
        if writer.submit(partial(self._mark, now, list(gone), failures)).result():
            self._served_until, self._failures = now, failures

    def _mark(self, now: datetime, gone: list[str], failures: int) -> bool:
        if writer.failures() != failures:  # a move that was ahead in the queue has failed
            return False
        if gone:
            WebProcess.objects.filter(
                name__in=gone, served_until__lt=now - OUTAGE_THRESHOLD
            ).delete()
        if not WebProcess.objects.filter(name=self.name).update(served_until=now):
            WebProcess.objects.create(name=self.name, served_until=now)
        return True


@contextmanager
def running(host: str, port: int) -> Iterator[None]:
    """For as long as this process serves sockets. Its row outlives it: that is how it is missed."""
    global _current
    stopping = start(f"{host}:{port}")
    try:
        yield
    finally:
        stopping.set()
        _current = None


def start(name: str) -> threading.Event:
    """Returns what stops it."""
    global _current
    watchdog = _current = Watchdog(f"{socket.gethostname()} {name}")
    stopping = threading.Event()

    def keep() -> None:
        while not stopping.wait(LOOK_EVERY_SECONDS):
            watchdog.look()

    threading.Thread(target=keep, name="watchdog", daemon=True).start()
    return stopping


def note_listening() -> None:
    """For the event loop to call, several times a second."""
    if _current:
        _current.listened_at = timezone.now()


def finds_database_down() -> bool:
    """Known without asking it, which could hang. A full disk shows only here, since reads work."""
    watchdog = _current
    if watchdog is None:
        return False
    return not watchdog.can_write or abs(timezone.now() - watchdog.looked_at) > OUTAGE_THRESHOLD


def _drop_connections() -> None:
    with suppress(Error):
        connection.close()
    # Left to itself, the pool finds its dead connections one by one, and sleeps after each.
    if pool := getattr(connection, "pool", None):
        pool.check()
