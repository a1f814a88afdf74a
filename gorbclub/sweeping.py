"""The sweep: meets every deadline that has passed. Beat asks for it several times a second."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.tasks import hand_out_letters
from games import deadlines
from games.clocks import OUTAGE
from games.models import Table
from gorbclub import demo
from gorbclub.models import Pulse
from tournaments import alarms, progress, recurring, tasks

logger = logging.getLogger(__name__)

PULSE_EVERY = timedelta(seconds=2)
PUT_OFF = timedelta(seconds=15)

_sweeping = threading.Lock()


def sweep() -> None:
    # Two sweeps at once would be harmless, but would only queue for the same rows.
    if not _sweeping.acquire(blocking=False):
        return
    try:
        _take_pulse()
        # Tables with no pauses fall due again at once, and need not wait for the next sweep.
        until = time.monotonic() + settings.SWEEP_SECONDS
        while _meet_all(deadlines.due_tables(), deadlines.meet_deadline):
            if time.monotonic() > until:
                break
        _meet_all(progress.due_tournaments(), tasks.hand_out)
        _meet_all(recurring.due_series(), recurring.keep_up)
        _meet_all(alarms.due_alarms(), alarms.ring)
        hand_out_letters()
        demo.keep_busy()
    finally:
        _sweeping.release()


def is_alive() -> bool:
    return Pulse.objects.filter(at__gte=timezone.now() - OUTAGE).exists()


def recover() -> None:
    """Restart every running clock, so that nobody loses a turn to downtime."""
    running = Table.objects.filter(due_at__isnull=False).order_by("pk")
    for table_id in running.values_list("pk", flat=True):
        _attempt(running, table_id, deadlines.restart_clock)
    overdue = progress.upset_by_an_outage()
    for tournament_id in overdue.values_list("pk", flat=True):
        _attempt(overdue, tournament_id, progress.put_off_after_outage)
    Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


def _take_pulse() -> None:
    """Note that the sweep is alive, if that is due; if it has not been, recover first."""
    now, pulse = timezone.now(), Pulse.objects.first()
    if pulse is None or now - pulse.at > OUTAGE:
        recover()
    elif abs(now - pulse.at) >= PULSE_EVERY:
        Pulse.objects.update(at=now)


def _meet_all(due: QuerySet[Any], meet: Callable[[int], None]) -> bool:
    ids = list(due.values_list("pk", flat=True))
    for pk in ids:
        # Before each row: a long sweep is no outage, and a laptop can fall asleep in the middle.
        _take_pulse()
        _attempt(due, pk, meet)
    return bool(ids)


def _attempt(rows: QuerySet[Any], pk: int, act: Callable[[int], None]) -> None:
    try:
        act(pk)
    except Exception:
        logger.exception("%s %s failed in the sweep, and is put off", rows.model.__name__, pk)
        rows.filter(pk=pk).update(due_at=timezone.now() + PUT_OFF)
