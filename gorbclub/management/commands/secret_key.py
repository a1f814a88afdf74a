from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError

from gorbclub.config import data_dir, environment
from gorbclub.ops import backend_checks, storage_checks
from gorbclub.ops.backups import atomic_files, create, keys
from gorbclub.ops.terminal import reason


class Command(BaseCommand):
    help = "Put back a secret key that has been lost. The database is left as it is."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--from-backup", type=Path, metavar="FILE", help="one of this club's")
        source.add_argument(
            "--new", action="store_true", help="make another, which signs everybody out"
        )

    def handle(self, *args: Any, from_backup: Path | None, **options: Any) -> None:
        directory: Path = settings.DATA_DIR
        file = directory / data_dir.KEY_FILE
        if environment.text("GORB_SECRET_KEY"):
            raise CommandError(
                "GORB_SECRET_KEY is set, so that is the key. Change it, or unset it."
            )
        try:
            key = create.check_file(from_backup).secret_key if from_backup else data_dir.new_key()
        except OSError as error:
            raise CommandError(f"Cannot read {from_backup}: {reason(error)}") from None
        backend_checks.check_connection()
        with data_dir.setup_lock(directory):
            if data_dir.stored_key(directory):
                raise CommandError(
                    f"{file} holds a key already. To replace it, stop the club and move it away."
                )
            storage_checks.check(needs_key=False)
            if from_backup and not _is_the_clubs(key):
                raise CommandError(f"The key in {from_backup} is not this club's. Try another.")
            data_dir.store_key(directory, key)
        atomic_files.match_owner(file, like=directory)
        self.stdout.write(f"The secret key is in {file}. Start the club again.")


def _is_the_clubs(key: str) -> bool:
    usual, settings.SECRET_KEY = settings.SECRET_KEY, key
    try:
        keys.check()
    except ImproperlyConfigured:
        return False
    finally:
        settings.SECRET_KEY = usual
    return True
