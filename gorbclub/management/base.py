"""A command that answers each hand record in a file with a line of JSON."""

import json
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from io import BufferedReader
from typing import Any

from django.core.management import BaseCommand, CommandError

Judge = Callable[[BufferedReader], Iterable[Mapping[str, Any]]]


class VerdictCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record to a line; - for standard input")

    def print_verdicts(self, file: str, judge: Judge) -> Counter[str]:
        """Returns how many had each status."""
        try:
            records = open(sys.stdin.fileno() if file == "-" else file, "rb")  # noqa: PTH123, SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None
        counts: Counter[str] = Counter()
        with records:
            for verdict in judge(records):
                counts[verdict["status"]] += 1
                self.stdout.write(json.dumps(verdict))
                self.stdout.flush()  # a program may be waiting for it before it sends the next
        return counts


def check_range(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise CommandError(f"{name} must be from {least} to {most}, not {value}.", returncode=2)
