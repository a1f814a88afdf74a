"""When the nightly job is due, and the sweep's way of starting it."""

import subprocess
import sys
import threading
from datetime import datetime, time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.zones import club_zone
from gorbclub.models import NightlyRun
from gorbclub.nightly import report

QUIET_HOUR = time(4)
RETRY_AFTER = timedelta(hours=1)

_running = threading.Lock()


def next_night() -> datetime:
    now = timezone.now().astimezone(club_zone())
    tonight = datetime.combine(now.date(), QUIET_HOUR, now.tzinfo)
    return tonight if tonight > now else tonight + timedelta(days=1)


def plan() -> None:
    """For a new club, or one whose clock has been set back."""
    due_at = next_night()
    NightlyRun.objects.get_or_create(pk=1, defaults={"due_at": due_at})
    NightlyRun.objects.filter(due_at__gt=due_at + RETRY_AFTER).update(due_at=due_at)


def due() -> QuerySet[NightlyRun]:
    """A night that the club slept through is still due when it wakes."""
    if not settings.RUNS_NIGHTLY:
        return NightlyRun.objects.none()
    return NightlyRun.objects.filter(due_at__lte=timezone.now())


def start(night_id: int) -> None:
    """In a process of its own: it is minutes of computing, which no move or sweep may wait for."""
    with transaction.atomic():
        later = timezone.now() + RETRY_AFTER  # the job itself sets the next night, if it gets there
        if not due().filter(pk=night_id).update(due_at=later, attempts=F("attempts") + 1):
            return
        report.tell(NightlyRun.objects.get(pk=night_id), report.OVERDUE)
    if _running.locked():
        return
    command = [sys.executable, "-P", "-m", "gorbclub", "nightly", "--for-the-sweep"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    threading.Thread(target=_see_out, args=[process], name="nightly", daemon=True).start()


def _see_out(process: "subprocess.Popen[bytes]") -> None:
    with _running, process:
        process.wait()
