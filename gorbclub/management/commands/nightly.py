"""Under `sudo gorbclub`, this runs outside systemd's sandbox.

Its success therefore does not show that the services can write to the backup directory.
"""

import os
import signal
import threading
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from accounts.models import Player
from gorbclub.management.base import DatabaseCommand, empty_club_message
from gorbclub.models import NightlyRun
from gorbclub.ops.backups import keys
from gorbclub.ops.nightly import job, report
from gorbclub.ops.terminal import stoppable


class Command(DatabaseCommand):
    help = "Do now what the club does every night: tidy up, verify the books and take a backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--for-the-sweep", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, for_the_sweep: bool, **options: Any) -> None:
        keys.check()  # first, since the tidying reads sessions
        if not (for_the_sweep or Player.objects.exists()):
            self.stderr.write(empty_club_message())
        try:
            with stoppable(), FileLock(settings.DATA_DIR / "nightly.lock", timeout=0):
                if for_the_sweep:
                    threading.Thread(target=_stop_with_the_parent, daemon=True).start()
                night = job.run_what_is_due() if for_the_sweep else job.run()
        except Timeout:
            raise CommandError("The nightly job is already running.") from None
        if troubles := list(_troubles(night)):
            raise CommandError("\n".join(troubles))
        self.stdout.write(report.summary(night))


def _troubles(night: NightlyRun) -> Iterator[str]:
    """Describe what went wrong for the host. The desk's messages assume no terminal."""
    if night.problems:
        yield (
            f"The books do not add up. Problems found: {night.problems}."
            f" `gorbclub verify` lists them, with names. {report.WHAT_TO_DO}"
        )
    if night.backup_fault:
        yield (
            f"The backup into {settings.BACKUP_DIR} failed, for the reason logged above."
            " Mend that, or set GORB_BACKUP_DIR to another directory."
        )


def _stop_with_the_parent() -> None:
    """Stop when the parent closes our standard input, which it does however it ends."""
    os.read(0, 1)
    signal.raise_signal(signal.SIGTERM)
