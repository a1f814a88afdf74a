from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from gorbclub.management import wrong_club
from gorbclub.ops import database
from gorbclub.ops.backups import create, keys
from gorbclub.ops.nightly import schedule
from gorbclub.ops.terminal import reason, stoppable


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
                header = create.back_up(file, is_final=not database.is_served())
        except OSError as error:
            raise CommandError(f"Cannot write {file.absolute()}: {reason(error)}") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        with suppress(DatabaseError):  # it may be full, or await its upgrade
            schedule.note_backup(file)
        self.stdout.write(f"Backed up {header.rows:,} rows to {file}\n{header.contents}")
