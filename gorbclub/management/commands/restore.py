import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from gorbclub.config import data_dir
from gorbclub.ops.backups.restore import replacement
from gorbclub.ops.terminal import reason, stoppable


class Command(BaseCommand):
    help = "Replace the club with a backup. What it replaces is kept, as a backup too."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="from `gorbclub backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with stoppable():
                restored = replacement.restore(file)
        except PermissionError as error:
            path = error.filename or file
            raise CommandError(f"Nothing was restored: {path}: {reason(error)}") from None
        except (DatabaseError, OSError) as error:
            raise CommandError(f"Nothing was restored: {error}") from None
        header = restored.header
        self.stdout.write(
            f"Restored the club as it was at {header.taken_at:%Y-%m-%d %H:%M:%S} UTC:"
            f" {header.rows:,} rows.\n{header.contents}"
        )
        for line in restored.outcome.lines():
            self.stdout.write(line)
        if restored.kept:
            self.stdout.write(f"What was here before is kept in {restored.kept}")
        if header.is_empty:
            lines = [f"WARNING: {file} holds an EMPTY club, so this one is now empty too."]
            if restored.kept and restored.kept.is_file():
                lines.append(f"To undo this: gorbclub restore {shlex.quote(str(restored.kept))}")
            self.stderr.write("\n".join(lines))
        if restored.is_key_overridden:
            self.stderr.write(
                "GORB_SECRET_KEY is not this club's key. Unset it, or set it to the text of"
                f" {settings.DATA_DIR / data_dir.KEY_FILE}, or everybody will be signed out."
            )
