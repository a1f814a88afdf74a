"""Prepares the database before a command or a server uses it, and closes it at exit."""

import atexit
import sys
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.backends.signals import connection_created
from filelock import FileLock, Timeout

from banks import triggers
from banks.models import Posting
from gorbclub.config import data_dir
from gorbclub.ops import backend_checks, storage_checks
from gorbclub.ops.backups import atomic_files, keys, schema
from tournaments.ratings import update


def check() -> None:
    """Refuse a club whose database or key is lost, damaged, read-only or from a newer release."""
    backend_checks.check_connection()
    with data_dir.setup_lock(settings.DATA_DIR):
        keys.finish_replacing()
        storage_checks.check()
    str(settings.SECRET_KEY)  # creates it, so that a failure is reported here and not on a page


def prepare(*, to_serve: bool = False) -> None:
    """Check the database, and migrate it if need be. Only `serve` migrates PostgreSQL unasked."""
    check()
    with data_dir.setup_lock(settings.DATA_DIR):
        try:
            needs_migrating = schema.is_behind() or _was_left_unfinished()
        except DatabaseError as error:
            name = connection.settings_dict["NAME"]
            raise CommandError(f"Cannot open the database {name}: {error}") from None
        if needs_migrating:
            if connection.vendor != "sqlite" and not to_serve:
                raise CommandError("The database is not up to date. Run `gorbclub migrate` first.")
            if not to_serve and is_served():
                check_needs_no_upgrade()
            print("Preparing the database…", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
        data_dir.mark(settings.DATA_DIR)


def _was_left_unfinished() -> bool:
    """Whether `migrate` was interrupted in the work that follows its last migration."""
    # Once chips have moved, a missing trigger is for `verify` to report.
    return update.awaits_rebuild() or (not Posting.objects.exists() and bool(triggers.missing()))


def is_served() -> bool:
    """Whether any server or worker is running on this club."""
    try:
        with FileLock(settings.DATA_DIR / data_dir.SERVE_LOCK, timeout=0) as lock:
            atomic_files.match_owner(Path(lock.lock_file), like=settings.DATA_DIR)
            return backend_checks.has_other_processes()
    except Timeout:
        return True


def check_needs_no_upgrade() -> None:
    """Refuse to upgrade a running club, whose old code would keep writing to the new tables."""
    if schema.applied() and schema.is_behind():
        raise CommandError(
            "An older gorbclub is running on this database, so it cannot be upgraded yet."
            " Stop all of the club's processes, and start them again with this one."
        )


def close_at_exit() -> None:
    """Close every thread's connection to SQLite at exit.

    Only the last connection to close merges the write-ahead log. Until then, a copy of the
    database's file alone would lack the latest moves.
    """
    opened: WeakSet[Any] = WeakSet()

    def note(connection: Any, **_signal: object) -> None:
        if connection.vendor == "sqlite":
            opened.add(connection)

    def close_all() -> None:
        for each in list(opened):
            each.inc_thread_sharing()
            each.close()

    connection_created.connect(note, weak=False)
    atexit.register(close_all)
