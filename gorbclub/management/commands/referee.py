import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.referee import verdicts


class Command(BaseCommand):
    help = "Print a verdict on each gorb-hand/1 record in a file. Exits 1 if any is invalid."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record to a line; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            records = open(sys.stdin.fileno() if file == "-" else file, "rb")  # noqa: PTH123, SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None
        invalid = 0
        with records:
            for verdict in verdicts(records):
                invalid += verdict["status"] == "invalid"
                self.stdout.write(json.dumps(verdict))
                self.stdout.flush()  # a program may be waiting for it before it sends the next
        if invalid:
            raise CommandError(f"Invalid records: {invalid}.")
