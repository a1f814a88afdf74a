import signal
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from gorbclub import database
from gorbclub.server import addresses
from realtime import pool


class Command(BaseCommand):
    help = "Run one of several web processes, beside Celery workers and beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="127.0.0.1 by default")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not (settings.REDIS_URL and connection.vendor == "postgresql"):
            raise CommandError(
                "Several processes need PostgreSQL and Redis. Set GORB_DATABASE_URL and"
                " GORB_REDIS_URL, or run the whole club in one process with `gorbclub serve`."
            )
        # Imported late: Daphne installs Twisted's reactor, which `--help` has no need of.
        from gorbclub.server import web

        signal.signal(signal.SIGINT, signal.default_int_handler)
        addresses.check_free(host, port)
        database.prepare()
        connection.close()
        with suppress(KeyboardInterrupt), pool.running("tournaments.formats"):
            web.run(host, port, lambda bound: self._announce(addresses.urls(host, bound)[0]))

    def _announce(self, url: str) -> None:
        self.stdout.write(f"Listening at {url}/")
        self.stdout.flush()
