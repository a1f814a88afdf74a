from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from gorbclub.server import addresses, startup


class Command(BaseCommand):
    help = "Run one of several web processes, beside Celery workers and beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="127.0.0.1 by default")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        startup.heed_ctrl_c()
        addresses.check_free(host, port)
        startup.begin(startup.Role.WEB)
        # Imported late: Daphne installs Twisted's reactor, which `--help` has no need of.
        from gorbclub.server import web

        with suppress(KeyboardInterrupt):
            web.run(host, port, lambda bound: self._announce(addresses.urls(host, bound)[0]))

    def _announce(self, url: str) -> None:
        self.stdout.write(f"Listening at {url}/")
        self.stdout.flush()
