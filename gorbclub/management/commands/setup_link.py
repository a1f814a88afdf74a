from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from accounts import public_url
from accounts.signup import founding
from gorbclub.ops.database import DatabaseCommand
from gorbclub.server import engines


class Command(DatabaseCommand):
    help = "Print the one-time link that makes a new club's first organizer."

    def handle(self, *args: Any, **options: Any) -> None:
        engines.check_key()  # the link is made from it
        token = founding.token()
        if token is None:
            raise CommandError(
                "This club has been set up. `gorbclub member NAME --role organizer` makes"
                " another organizer."
            )
        self.stdout.write(public_url.for_others(None, reverse("set_up", args=[token])))
