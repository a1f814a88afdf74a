"""Stops `serve` if its database's files are deleted under it, and saves what they held."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import connection

from gorbclub.config import remedies
from gorbclub.sqlite.wal import CHECK_SECONDS, FilesLost, WriteAheadLog


@contextmanager
def watching() -> Iterator[None]:
    """Every connection has refused to work by then. Only a new process can start a new log."""
    connection.ensure_connection()
    wal: WriteAheadLog | None = getattr(connection, "wal", None)
    if wal is None:
        yield
        return
    stopping = threading.Event()
    endings: list[str] = []

    def watch() -> None:
        is_last = False
        while not is_last:
            is_last = stopping.wait(CHECK_SECONDS)
            try:
                wal.check()
            except FilesLost as error:
                endings.append(_ending(error, wal.rescue()))
                if not stopping.is_set():
                    signal.raise_signal(signal.SIGINT)
                return

    thread = threading.Thread(target=watch, name="storage", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        if endings:
            raise CommandError(endings[0])


def _ending(error: FilesLost, is_rescued: bool) -> str:
    remedy = remedies.restore()
    if is_rescued:
        remedy = "Every acknowledged move has been saved. Start the club again."
    return f"The club has stopped, because {error}.\n{remedy}"
