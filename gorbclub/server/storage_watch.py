"""Stops `serve` if its database's files are deleted under it, and saves what they held."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import connection

from core.db.sqlite.wal import CHECK_SECONDS, FilesLostError, WriteAheadLog
from gorbclub.ops import storage_checks


@contextmanager
def watching() -> Iterator[None]:
    """Watch the files from a thread.

    Once they are lost, every connection refuses to work, and only a new process can start a new
    write-ahead log.
    """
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
            except FilesLostError as error:
                endings.append(f"The club has stopped, because {error}.\n{_rescue(wal)}")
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


def _rescue(wal: WriteAheadLog) -> str:
    """Save what the lost files held, and return what the host should do next."""
    rescued = wal.rescue()
    if rescued is None:
        return f"To recover, {storage_checks.restore_advice()}"
    if rescued == wal.database:
        return "Every acknowledged move has been saved. Start the club again."
    return (
        f"Every acknowledged move has been saved in {rescued}."
        f" Rename that to {wal.database.name}, and start the club again."
    )
