from typing import Any

from django.conf import settings
from django.core.management import CommandError

from banks.models import Account, Posting
from games.models import Hand
from gorbclub import verification
from gorbclub.database import DatabaseCommand, snapshot


class Command(DatabaseCommand):
    help = "Recompute every balance and replay every hand. Exits 0 only if all agree."

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        with snapshot():
            for problem in verification.problems():
                self.stdout.write(problem)
                found += 1
            if found:
                raise CommandError(f"The books do not agree. Problems found: {found}.")
            if not Account.objects.exists():
                self.stderr.write(f"The club in {settings.DATA_DIR} is empty.", style_func=str)
            self.stdout.write(
                f"All agree. Accounts: {Account.objects.count()},"
                f" postings: {Posting.objects.count()}, hands: {Hand.objects.count()}."
            )
