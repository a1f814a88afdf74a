from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from gorbclub.server import addresses, startup, web


class Command(BaseCommand):
    help = "Run one of several web processes, beside Celery workers and beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="127.0.0.1 by default")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default")
        web.add_server_argument(parser)

    def handle(self, *args: Any, host: str, port: int, server: str, **options: Any) -> None:
        startup.restore_sigint_handler()
        web.check_installed(server)
        addresses.check_free(host, port)
        startup.prepare_process(startup.Role.WEB)
        with suppress(KeyboardInterrupt):
            web.run(server, host, port, lambda bound: self._announce(host, bound))

    def _announce(self, host: str, port: int) -> None:
        self.stdout.write(f"Listening at {addresses.urls(host, port)[0]}/")
        self.stdout.flush()
