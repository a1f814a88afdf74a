from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from accounts import public_url
from accounts.signup import club_setup
from gorbclub.management.base import DatabaseCommand
from gorbclub.ops import backend_checks


class Command(DatabaseCommand):
    help = "Print the one-time link that makes a new club's first organizer."

    def handle(self, *args: Any, **options: Any) -> None:
        backend_checks.check_key()  # the link is made from it
        token = club_setup.token()
        if token is None:
            raise CommandError(
                "This club has been set up. `gorbclub member NAME --role organizer` makes"
                " another organizer."
            )
        self.stdout.write(public_url.shareable(None, reverse("set_up", args=[token])))
