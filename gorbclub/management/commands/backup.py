from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from gorbclub import database
from gorbclub.backups import schema, taking
from gorbclub.config import data_dir
from gorbclub.management import wrong_club
from gorbclub.management.terminal import reason, stoppable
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
                engines.check_answers()
                with data_dir.setup_lock(settings.DATA_DIR):  # which a restore holds
                    is_new = not schema.applied()
                if is_new:  # an old one is taken as it is: that may be the point of the backup
                    database.prepare()
                header = taking.take(file)
                warnings = list(wrong_club.warnings())
        except OSError as error:
            raise CommandError(f"Cannot write {file.absolute()}: {reason(error)}") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        what = "an EMPTY club" if header.is_empty else f"{header.rows:,} rows"
        self.stdout.write(f"Backed up {what} to {file}\n{header.contents}")
        for warning in warnings:
            self.stderr.write(warning)
