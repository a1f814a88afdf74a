import json
import sys
from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.referee import deal_verdicts


class Command(BaseCommand):
    help = (
        "Check the deck of each exported hand record against its proof. Needs no database."
        " Exits 0 only if every record is verified."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record to a line; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            records = open(sys.stdin.fileno() if file == "-" else file, "rb")  # noqa: PTH123, SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None
        counts: Counter[str] = Counter()
        with records:
            for verdict in deal_verdicts(records):
                counts[verdict["status"]] += 1
                self.stdout.write(json.dumps(verdict))
                self.stdout.flush()  # a program may be waiting for it before it sends the next
        if not counts:
            raise CommandError("There are no records to check.")
        summary = ", ".join(f"{status}: {count}" for status, count in sorted(counts.items()))
        if counts.keys() != {"verified"}:
            raise CommandError(f"Not every deal is verified. Records {summary}.")
        self.stderr.write(f"Every deal follows from its proof. Records {summary}.", style_func=str)
