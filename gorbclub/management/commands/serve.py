from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse
from filelock import FileLock, Timeout

from accounts import public_url
from accounts.models import Club
from accounts.signup import club_setup
from gorbclub.config import data_dir
from gorbclub.ops import database, demo
from gorbclub.ops.deadlines import outages, sweep
from gorbclub.ops.nightly import job
from gorbclub.server import addresses, startup, storage_watch, web


class Command(BaseCommand):
    help = "Run the whole club in one process."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # `--demo` is also looked for before the settings load
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on the network"
        )
        parser.add_argument("--port", type=int, default=8000, help="8000 by default")
        web.add_server_argument(parser)
        parser.add_argument(
            "--demo", action="store_true", help="run a sample club, apart from the real one"
        )

    def handle(self, *args: Any, host: str, port: int, server: str, **options: Any) -> None:
        startup.restore_sigint_handler()
        web.check_installed(server)
        data_dir.create(settings.DATA_DIR)
        try:
            with FileLock(settings.DATA_DIR / data_dir.SERVE_LOCK, timeout=0):
                self._serve(server, host, port, options["demo"])
        except Timeout:
            raise CommandError(
                f"The club in {settings.DATA_DIR} is already being served by another process."
            ) from None
        except KeyboardInterrupt:  # before the server took over the signal, or a second time
            pass
        self.stderr.write("Stopped.", style_func=str)

    def _serve(self, server: str, host: str, port: int, is_demo: bool) -> None:
        addresses.check_free(host, port)
        database.close_at_exit()
        startup.prepare_process(startup.Role.SERVE)
        from gorbclub.server import celery_threads  # late, since `--help` has no need of Celery

        if is_demo:
            demo.fill()
        try:
            sweep.recover()
        except outages.DATABASE_ERRORS as error:
            raise CommandError(f"Cannot write to the club's database: {error}") from None
        token = club_setup.token()
        title = "demo club" if Club.get().is_demo else "club"
        data_dir.check_writable(settings.DATA_DIR / data_dir.ADDRESS_FILE)
        with storage_watch.watching():
            connection.close()
            web.run(
                server,
                host,
                port,
                lambda bound: self._announce(title, addresses.urls(host, bound), token),
                beside=celery_threads.celery_in_threads,
            )
        # Twisted leaves its own handler, which would swallow a second Ctrl-C.
        startup.restore_sigint_handler()
        job.back_up_on_stop()

    def _announce(self, title: str, urls: list[str], token: str | None) -> None:
        here, *for_phones = [settings.PUBLIC_URL] if settings.PUBLIC_URL else urls
        public_url.remember(for_phones[0] if for_phones else here)
        lines = [f"The {title} is open at {here}/"]
        lines += [f"On a phone on the same network, type {url}/" for url in for_phones]
        if token and settings.PUBLIC_URL and not self.stdout.isatty():  # this is going into a log
            lines.append("To become its first organizer, run `gorbclub setup_link`.")
        elif token:
            link = here + reverse("set_up", args=[token])
            lines.append(f"To become its first organizer, open this one-time link:\n  {link}")
        lines.append(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
