from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from accounts.models import Player
from gorbclub.config import data_dir
from gorbclub.management.base import empty_club_message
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
                _check_has_a_database()
                # it is not upgraded, since the backup may be meant to precede that
                database.check()
                _check_has_a_club()
                keys.check()
                header = create.back_up(file, is_final=not database.is_served())
        except OSError as error:
            raise CommandError(f"Cannot write {file.absolute()}: {reason(error)}") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        with suppress(DatabaseError):  # it may be full, or await its upgrade
            schedule.note_backup(file)
        self.stdout.write(f"Backed up {header.rows:,} rows to {file}\n{header.contents}")


def _check_has_a_database() -> None:
    """Refuse before anything creates a data directory or a key."""
    file = Path(connection.settings_dict["NAME"])
    is_missing = connection.vendor == "sqlite" and not file.exists()
    if is_missing and not data_dir.has_held_a_club(settings.DATA_DIR):
        raise CommandError(empty_club_message("Nothing was backed up"))


def _check_has_a_club() -> None:
    tables = connection.introspection.table_names()  # a half-migrated club can be backed up too
    if Player._meta.db_table not in tables or not Player.objects.exists():
        raise CommandError(empty_club_message("Nothing was backed up"))
