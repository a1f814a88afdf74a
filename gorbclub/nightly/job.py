"""The nightly job. No part's failure keeps the others from being done."""

import errno
import logging
import os
from itertools import islice

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Club
from gorbclub import database
from gorbclub.backups import automatic
from gorbclub.models import NightlyRun
from gorbclub.nightly import housekeeping, report, schedule
from gorbclub.profiles import careers
from gorbclub.verification import checks

logger = logging.getLogger(__name__)

MOST_LOGGED = 20
_FAULTS = {
    errno.ENOSPC: NightlyRun.Fault.NO_ROOM,
    errno.EDQUOT: NightlyRun.Fault.NO_ROOM,
    errno.EFBIG: NightlyRun.Fault.NO_ROOM,
}


def run(*, gently: bool = False) -> NightlyRun:
    schedule.plan()
    try:
        housekeeping.tidy_up()
        careers.bring_up_to_date()
    except Exception:
        logger.exception("The nightly tidying failed")
    # Only now: a process that gives way to all others should not be holding SQLite's write lock.
    if gently and hasattr(os, "nice"):
        os.nice(5)

    night = NightlyRun.objects.get()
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
            problems, found = checks.problems(), 0
            for problem in islice(problems, MOST_LOGGED):
                logger.error("The books do not agree: %s", problem)
                found += 1
            return found + sum(1 for _ in problems)
    except Exception:  # a row so wrong that it cannot be checked is a problem too
        logger.exception("The books could not be verified")
        return 1


def _back_up(night: NightlyRun) -> None:
    try:
        path = automatic.add(
            automatic.Occasion.SUSPECT if night.problems else automatic.Occasion.DAILY
        )
    except OSError as error:
        logger.error("The nightly backup failed: %s", error)
        night.backup_fault = _FAULTS.get(error.errno or 0, NightlyRun.Fault.NO_ACCESS)
    except Exception:
        logger.exception("The nightly backup failed")
        night.backup_fault = NightlyRun.Fault.OTHER
    else:
        logger.info("The club is backed up in %s", path)
        night.backed_up_at = timezone.now()
        if not night.problems:
            night.sound_backup_at = night.backed_up_at
