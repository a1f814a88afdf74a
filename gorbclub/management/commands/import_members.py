import gc
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from core.errors import Refusal
from gorbclub.desk.spreadsheets import headings, importer, limits, planner, roster
from gorbclub.desk.spreadsheets.readers import files
from gorbclub.desk.spreadsheets.readers.text import LEGACY_ENCODINGS
from gorbclub.management.base import DatabaseCommand

_MAX_ERRORS = 1000


class Command(DatabaseCommand):
    help = "Add the members listed in a spreadsheet or a CSV file. It skips those in the club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- is standard input")
        parser.add_argument("--dry-run", action="store_true", help="only show what would be done")
        parser.add_argument(
            "--encoding",
            choices=["utf-8", *LEGACY_ENCODINGS],
            help="of a CSV file; by default guessed",
        )
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            help="of the messages; by default the terminal's",
        )

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        with translation.override(options["language"] or _terminals_language()):
            try:
                sheets = files.read(_content(file), headings.count_known, options["encoding"] or "")
                found = roster.read_strictly(sheets)
                plan = planner.make_plan(found)
                self._warn(found.notes, plan)
                if plan.problems or not dry_run:
                    gc.freeze()  # or a collection would walk the whole list with the lock held
                    importer.import_members(plan, by=None, source=_printable(Path(file).name))
            except Refusal as refusal:
                raise CommandError(str(refusal.message)) from None
            self._report(plan, dry_run)

    def _warn(self, notes: list[str], plan: planner.Plan) -> None:
        remarks = [line.remark for line in plan.lines if line.remark and not line.known_as]
        for warning in (*notes, *remarks, *plan.problems[:_MAX_ERRORS]):
            self.stderr.write(str(warning))
        if len(plan.problems) > _MAX_ERRORS:
            self.stderr.write(_("Errors in all: %(count)s") % {"count": len(plan.problems)})

    def _report(self, plan: planner.Plan, dry_run: bool) -> None:
        label = _("Bot account")
        for new in plan.newcomers if dry_run else ():
            line = f"+ {new.username}\t{new.name}\t{new.email}\t{new.chips}"
            self.stdout.write(f"{line}\t{label}" if new.is_program else line)
        for skipped in plan.skipped:
            why = _("Already in the club as %(name)s") % {"name": skipped.known_as}
            if skipped.remark:
                why += f". {skipped.remark}"
            self.stdout.write(f"= {skipped.username}\t{why}")
        summary = (
            _("To add: %(new)d. Chips: %(chips)d. Already in the club: %(old)d. Nothing was saved.")
            if dry_run
            else _("Added: %(new)d. Chips: %(chips)d. Already in the club: %(old)d.")
        )
        counts = {"new": len(plan.newcomers), "chips": plan.chips, "old": len(plan.skipped)}
        self.stdout.write(summary % counts)


def _content(file: str) -> bytes:
    """Read the file, but only enough of a large one to tell that it is too large."""
    if file == "-":
        return sys.stdin.buffer.read(limits.MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as opened:
            return opened.read(limits.MAX_BYTES + 1)
    except OSError as error:
        details = {"file": _printable(file), "why": error.strerror}
        raise CommandError(_("Cannot read %(file)s: %(why)s.") % details) from None


def _printable(path: str) -> str:
    """A file's name need not be valid Unicode."""
    return path.encode(errors="replace").decode()


def _terminals_language() -> str:
    chosen = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    return "ru" if next(chosen, "").startswith("ru") else "en"
