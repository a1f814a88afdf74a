import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from gorbclub.database import DatabaseCommand
from gorbclub.lists import importing, roster
from realtime.refusals import Refusal

_MOST_ERRORS = 1000


class Command(DatabaseCommand):
    help = "Add the members listed in a CSV, TSV or xlsx file: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- is standard input")
        parser.add_argument("--dry-run", action="store_true", help="only show what would be done")
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            help="of the messages; by default the terminal's",
        )

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        with translation.override(options["language"] or _terminals_language()):
            try:
                plan = importing.preview(_read(file))
                self._warn(plan)
                if plan.problems or not dry_run:
                    importing.carry_out(plan, by=None, source=_printable(Path(file).name))
            except Refusal as refusal:
                raise CommandError(str(refusal.message)) from None
            self._report(plan, dry_run)

    def _warn(self, plan: importing.Plan) -> None:
        for line in (*plan.notes, *plan.problems[:_MOST_ERRORS]):
            self.stderr.write(str(line))
        if len(plan.problems) > _MOST_ERRORS:
            self.stderr.write(_("Errors in all: %(count)s") % {"count": len(plan.problems)})

    def _report(self, plan: importing.Plan, dry_run: bool) -> None:
        for each in plan.newcomers if dry_run else ():
            person = each.person
            line = f"+ {person.username}\t{person.name}\t{person.email}\t{each.chips}"
            self.stdout.write(f"{line}\t{_('Bot account')}" if person.is_program else line)
        for skipped in plan.skipped:
            why = _("Already in the club as %(name)s") % {"name": skipped.known_as}
            if skipped.differs:
                why += f". {_('The name or email differs. Is this somebody else?')}"
            self.stdout.write(f"= {skipped.person.username}\t{why}")
        summary = (
            _("To add: %(new)d. Chips: %(chips)d. Already in the club: %(old)d. Nothing was saved.")
            if dry_run
            else _("Added: %(new)d. Chips: %(chips)d. Already in the club: %(old)d.")
        )
        counts = {"new": len(plan.newcomers), "chips": plan.chips, "old": len(plan.skipped)}
        self.stdout.write(summary % counts)


def _read(file: str) -> roster.Roster:
    if file == "-":
        return roster.from_file(sys.stdin.buffer)
    try:
        with Path(file).open("rb") as opened:
            return roster.from_file(opened)
    except OSError as error:
        details = {"file": _printable(file), "why": error.strerror}
        raise CommandError(_("Cannot read %(file)s: %(why)s.") % details) from None


def _printable(path: str) -> str:
    """A file's name need not be valid Unicode."""
    return path.encode(errors="replace").decode()


def _terminals_language() -> str:
    chosen = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    return "ru" if next(chosen, "").startswith("ru") else "en"
