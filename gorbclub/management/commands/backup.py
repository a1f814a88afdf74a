from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from filelock import FileLock, Timeout

from gorbclub import database
from gorbclub.backups import atomic_files, keys, taking
from gorbclub.config import data_dir
from gorbclub.management import wrong_club
from gorbclub.management.terminal import reason, stoppable
from gorbclub.nightly import schedule
from gorbclub.server import engines


class Command(BaseCommand):
    help = "Write the whole club to one file, even while tables play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as club.gorb")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if str(file) == "-":
            raise CommandError("A backup goes to a file. Give a name such as club.gorb.")
        try:
            with stoppable():
                wrong_club.check_has_a_database()
                database.check()  # an old one is taken as it is: that may be the point
                wrong_club.check_has_a_club()
                keys.check()
                header = taking.take(file, is_final=_is_stopped())
        except OSError as error:
            raise CommandError(f"Cannot write {file.absolute()}: {reason(error)}") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        with suppress(DatabaseError):  # it may be full, or await its upgrade
            schedule.note_backup(file)
        self.stdout.write(f"Backed up {header.rows:,} rows to {file}\n{header.contents}")


def _is_stopped() -> bool:
    try:
        with FileLock(settings.DATA_DIR / data_dir.SERVE_LOCK, timeout=0) as lock:
            atomic_files.hand_over(Path(lock.lock_file), like=settings.DATA_DIR)
            return not engines.has_other_processes()
    except Timeout:
        return False
