"""The club on an ASGI server, until Ctrl-C."""

import gc
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module
from importlib.util import find_spec

from django.core.management import CommandError

from core import pool
from core.db import writer
from gorbclub.ops.deadlines import watchdog
from gorbclub.server.event_loop import loop

SERVERS = ("daphne", "uvicorn")
OPEN_FILES = 65536
COLLECT_EVERY = 10_000
"""New objects. At Python's 700, those of moves in flight are kept as old, and walked again."""
SWITCH_SECONDS = 0.0005
"""A move waits this long for a busy page at each of its system calls. Python's own is 0.005."""


def add_server_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--server",
        choices=SERVERS,
        default="daphne",
        help="daphne by default; uvicorn is faster, and comes with the `scale` extra",
    )


def check_installed(server: str) -> None:
    if server == "uvicorn" and not (find_spec("uvicorn") and find_spec("websockets")):
        raise CommandError('--server uvicorn needs the extra: pip install ".[scale]"')


def run(
    server: str,
    host: str,
    port: int,
    on_ready: Callable[[int], None],
    beside: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> None:
    """`beside` runs meanwhile, and may use the pool."""
    # Imported late: the application needs a database, and Daphne installs Twisted's reactor.
    listen = import_module(f"gorbclub.server.on_{server}").listen
    from gorbclub.asgi import application

    def ready(bound_port: int) -> None:
        _keep_saying_so()
        gc.freeze()  # or every full collection would walk all that has been imported
        gc.set_threshold(COLLECT_EVERY)
        sys.setswitchinterval(SWITCH_SECONDS)
        on_ready(bound_port)

    _allow_many_connections()
    with pool.running("tournaments.formats"), beside(), watchdog.running(host, port):
        try:
            listen(application, host, port, ready)
        finally:
            writer.stop()


def _keep_saying_so() -> None:
    watchdog.note_listening()
    loop.call_later(watchdog.LOOK_EVERY_SECONDS, _keep_saying_so)


def _allow_many_connections() -> None:
    """A process starts with 1,024 files on Linux and 256 on macOS, and each socket is one."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (OPEN_FILES, most, 10240):  # the last is all that macOS grants
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
                return
