from typing import Any

from django.core.management import CommandError

from games.rules.referee import deal_verdicts
from gorbclub.management.base import VerdictCommand


class Command(VerdictCommand):
    help = (
        "Check the deck of each exported hand record against its proof. Needs no database."
        " Exits 0 only if every record is verified."
    )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        counts = self.print_verdicts(file, deal_verdicts)
        if not counts:
            raise CommandError("There are no records to check.")
        summary = ", ".join(f"{status}: {count}" for status, count in sorted(counts.items()))
        if counts.keys() != {"verified"}:
            raise CommandError(f"Not every deal is verified. Records {summary}.")
        self.stderr.write(f"Every deal follows from its proof. Records {summary}.", style_func=str)
