"""The nightly job. No part's failure keeps the others from being done."""

import errno
import logging
import os
from itertools import islice

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Club
from gorbclub import careers, database, verification
from gorbclub.backups import shelf
from gorbclub.models import Night
from gorbclub.nightly import housekeeping, report, schedule

logger = logging.getLogger(__name__)

MOST_LOGGED = 20
_FAULTS = {
    errno.ENOSPC: Night.Fault.NO_ROOM,
    errno.EDQUOT: Night.Fault.NO_ROOM,
    errno.EFBIG: Night.Fault.NO_ROOM,
}


def run(*, gently: bool = False) -> Night:
    schedule.plan()
    try:
        housekeeping.tidy_up()
        careers.bring_up_to_date()
    except Exception:
        logger.exception("The nightly tidying failed")
    # Only now: a process that gives way to all others should not be holding SQLite's write lock.
    if gently and hasattr(os, "nice"):
        os.nice(5)

    night = Night.objects.get()
    night.problems, night.verified_at = _count_problems(), timezone.now()
    night.backup_fault = ""
    if settings.BACKUP_DAYS and not Club.get().is_demo:
        _back_up(night)
    night.attempts, night.due_at = 0, schedule.next_night()
    if night.backup_fault:
        night.due_at = timezone.now() + schedule.RETRY_AFTER
    with transaction.atomic():
        night.save()
        report.tell(night, report.BOOKS_DISAGREE, report.BACKUP_FAILED)
    return night


def _count_problems() -> int:
    try:
        with database.snapshot():
            problems, found = verification.problems(), 0
            for problem in islice(problems, MOST_LOGGED):
                logger.error("The books do not agree: %s", problem)
                found += 1
            return found + sum(1 for _ in problems)
    except Exception:  # a row so wrong that it cannot be checked is a problem too
        logger.exception("The books could not be verified")
        return 1


def _back_up(night: Night) -> None:
    try:
        path = shelf.add(shelf.Occasion.SUSPECT if night.problems else shelf.Occasion.DAILY)
    except OSError as error:
        logger.error("The nightly backup failed: %s", error)
        night.backup_fault = _FAULTS.get(error.errno or 0, Night.Fault.NO_ACCESS)
    except Exception:
        logger.exception("The nightly backup failed")
        night.backup_fault = Night.Fault.OTHER
    else:
        logger.info("The club is backed up in %s", path)
        night.backed_up_at = timezone.now()
        if not night.problems:
            night.sound_backup_at = night.backed_up_at
