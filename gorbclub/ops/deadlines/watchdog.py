"""Records how long a web process has been able to take moves. Only that time counts on a clock.

Each process stores a mark, `served_until`. After a failure or a stall it first gives the lost time
back, and only then advances the mark, so that nobody is timed out or charged in between.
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
MARK_EVERY = timedelta(seconds=1)
STALL = timedelta(seconds=3)
"""A longer gap is an outage even without an error: the process or the database was frozen."""

_current: "Watchdog | None" = None


class Watchdog:
    def __init__(self, name: str) -> None:
        self.name = name
        self.can_write = True
        self.looked_at = timezone.now()
        self.listened_at: datetime | None = None
        """When the event loop, which reads the sockets, last reported that it was running."""
        self._served_until: datetime | None = None
        self._has_failed = False
        self._failures = writer.failures()

    def look(self) -> None:
        """Advance this process's mark if it can serve players, or note that it cannot."""
        try:
            self._advance_mark()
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

    def _advance_mark(self) -> None:
        now, failures = timezone.now(), writer.failures()
        if self.listened_at and now - self.listened_at > MARK_EVERY:
            return  # moves may be lying unread
        cache.get("watchdog")  # without Redis, a player hears of their turn seconds late
        marks = served_until()
        last = self._served_until or marks.get(self.name)  # a restart takes over its own row
        if self._has_failed and last:
            # Test a write first. Otherwise a process that cannot write would restart everybody's
            # clocks every time it looked.
            writer.submit(partial(self._mark, last, [], failures)).result()
        was_interrupted = self._has_failed or failures != self._failures or not self._served_until
        gone = {
            name: at
            for name, at in marks.items()
            if name != self.name and now - at > OUTAGE_THRESHOLD
        }
        lost_since = list(gone.values())
        if last and (was_interrupted or now - last > STALL):
            lost_since.append(last)
        if lost_since:
            lost = timezone.now() - min(lost_since)
            outages.forgive(lost)
            logger.info("Made up for an outage of %.1f s", lost.total_seconds())
            now = timezone.now()
        elif last and abs(now - last) < MARK_EVERY and not deadlines.due_tables().exists():
            return
        # The mark queues behind the waiting moves, so that none of them can lose to a timeout.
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
    """Run the watchdog while this process serves. Its row stays, so that others notice the gap."""
    global _current
    stopping = start(f"{host}:{port}")
    try:
        yield
    finally:
        stopping.set()
        _current = None


def start(name: str) -> threading.Event:
    """Start the watchdog's thread, and return the event that stops it."""
    global _current
    watchdog = _current = Watchdog(f"{socket.gethostname()} {name}")
    stopping = threading.Event()

    def watch() -> None:
        while not stopping.wait(LOOK_EVERY_SECONDS):
            watchdog.look()

    threading.Thread(target=watch, name="watchdog", daemon=True).start()
    return stopping


def note_listening() -> None:
    """Note that the event loop is running. It calls this several times a second."""
    if _current:
        _current.listened_at = timezone.now()


def finds_database_down() -> bool:
    """Answer without a query, which could hang, and which would not reveal a full disk."""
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
