"""Decides when the nightly job is due, and starts it for the sweep."""

import subprocess
import sys
import threading
from datetime import datetime, time, timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.zones import club_zone
from gorbclub.models import NightlyRun
from gorbclub.ops.backups import automatic
from gorbclub.ops.nightly import report
from gorbclub.ops.nightly.notices import OVERDUE
from tournaments.models import Tournament

QUIET_HOUR = time(4)
RETRY_AFTER = timedelta(hours=1)
SETTLE = timedelta(seconds=10)
"""The wait between a tournament's end and its backup, while everybody fetches the results."""

_running = threading.Lock()


def next_night() -> datetime:
    now = timezone.now().astimezone(club_zone())
    tonight = datetime.combine(now.date(), QUIET_HOUR, now.tzinfo)
    return tonight if tonight > now else tonight + timedelta(days=1)


def has_missed_a_night(night: NightlyRun) -> bool:
    return night.verified_at is not None and night.verified_at < next_night() - timedelta(days=1)


def tournament_saved(instance: Tournament, **_signal: object) -> None:
    """Ask for a backup after a tournament ends, and after a correction to its results."""
    if instance.status == Tournament.Status.FINISHED:
        transaction.on_commit(_ask_for_a_backup, robust=True)


def _ask_for_a_backup() -> None:
    now = timezone.now()
    NightlyRun.objects.update(asked_at=now)
    # A running job sees the request as it ends, and a failed one waits for its retry.
    idle = NightlyRun.objects.filter(attempts=0, backup_fault="", due_at__gt=now + SETTLE)
    idle.update(due_at=now + SETTLE)


def note_backup(path: Path) -> None:
    """Record a backup that the host took by hand, if it is on another disk."""
    if automatic.is_on_another_disk(path):
        NightlyRun.objects.update(backed_up_elsewhere_at=timezone.now())


def plan() -> None:
    """Schedule the next night for a new club, or for one whose clock has been set back."""
    due_at = next_night()
    NightlyRun.objects.get_or_create(pk=1, defaults={"due_at": due_at})
    NightlyRun.objects.filter(due_at__gt=due_at + RETRY_AFTER).update(due_at=due_at)


def due() -> QuerySet[NightlyRun]:
    """Return the job's row if it is due. A night missed while the club was off is still due."""
    if not settings.RUNS_NIGHTLY:
        return NightlyRun.objects.none()
    return NightlyRun.objects.filter(due_at__lte=timezone.now())


def start(night_id: int) -> None:
    """Start the job in its own process, since no move may wait for its minutes of computing."""
    with transaction.atomic():
        later = timezone.now() + RETRY_AFTER  # the job itself sets the next night, if it gets there
        if not due().filter(pk=night_id).update(due_at=later, attempts=F("attempts") + 1):
            return
        report.notify_organizers(NightlyRun.objects.get(pk=night_id), OVERDUE)
    if _running.locked():
        return
    command = [sys.executable, "-P", "-m", "gorbclub", "nightly", "--for-the-sweep"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    threading.Thread(target=_wait_for, args=[process], name="nightly", daemon=True).start()


def _wait_for(process: "subprocess.Popen[bytes]") -> None:
    with _running, process:
        process.wait()
