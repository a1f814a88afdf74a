from typing import Any

from django.core.management import CommandError

from banks.models import Account, Posting
from core.db.snapshots import snapshot
from games.models import Hand
from gorbclub.management.base import DatabaseCommand, empty_club_message
from gorbclub.models import NightlyRun
from gorbclub.ops import verification
from gorbclub.ops.nightly.report import WHAT_TO_DO
from gorbclub.ops.terminal import progress_bar


class Command(DatabaseCommand):
    help = "Recompute every balance and replay every hand. Exits 0 only if all agree."

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        with snapshot():
            for check in verification.checks():
                with progress_bar(check.label, check.rows.count()) as advance:
                    for problem in check.problems(advance):
                        print(verification.with_names(problem))  # `self.stdout` would cross the bar
                        found += 1
            if found:
                raise CommandError(f"The books do not agree. Problems found: {found}. {WHAT_TO_DO}")
            if not Account.objects.exists():
                self.stderr.write(empty_club_message())
            self.stdout.write(
                f"All agree. Accounts: {Account.objects.count()},"
                f" postings: {Posting.objects.count()}, hands: {Hand.objects.count()}."
            )
            if NightlyRun.objects.filter(problems__gt=0).exists():
                self.stdout.write("`gorbclub nightly` clears the warning on the organizers' desk.")
