import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from gorbclub.desk.spreadsheets import exports
from gorbclub.desk.spreadsheets.writers import Format
from gorbclub.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print the members as CSV: username, name, email, chips, bot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--format",
            choices=[kind.value for kind in Format],
            default=Format.CSV.value,
            help="CSV for programs (the default), CSV for English or Russian Excel, or xlsx",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        kind = Format(options["format"])
        if kind is Format.XLSX and sys.stdout.isatty():
            raise CommandError("A workbook is not text. Send it to a file: > members.xlsx")
        pieces = exports.export(exports.members(), kind, by=None)
        if kind is Format.CSV:
            for piece in pieces:
                self.stdout.write(piece.decode(), ending="")
        else:
            sys.stdout.buffer.writelines(pieces)
