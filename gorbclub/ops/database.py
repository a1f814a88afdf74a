"""Getting the database ready, leaving it whole, and reading it at one instant."""

import atexit
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.backends.signals import connection_created
from filelock import FileLock, Timeout

from banks import triggers
from banks.models import Posting
from core.db import locks
from gorbclub.config import data_dir
from gorbclub.ops import backend_checks, storage_checks
from gorbclub.ops.backups import atomic_files, keys, schema
from tournaments.ratings import update


def make_room() -> None:
    data_dir.create(settings.DATA_DIR)


def check() -> None:
    """Refuse a club whose database or key is lost, damaged, read-only or from a newer release."""
    backend_checks.check_connection()
    with data_dir.setup_lock(settings.DATA_DIR):
        keys.finish_replacing()
        storage_checks.check()
    str(settings.SECRET_KEY)  # made now, so that a failure is reported here and not on a page


def prepare(*, to_serve: bool = False) -> None:
    """Create or migrate the embedded database. Only `serve` migrates any other."""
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
    try:
        with FileLock(settings.DATA_DIR / data_dir.SERVE_LOCK, timeout=0) as lock:
            atomic_files.match_owner(Path(lock.lock_file), like=settings.DATA_DIR)
            return backend_checks.has_other_processes()
    except Timeout:
        return True


def check_needs_no_upgrade() -> None:
    """While the club runs. Its processes would go on taking moves, into tables new to them."""
    if schema.applied() and schema.is_behind():
        raise CommandError(
            "An older gorbclub is running on this database, so it cannot be upgraded yet."
            " Stop all of the club's processes, and start them again with this one."
        )


def close_at_exit() -> None:
    """Threads keep their connections to SQLite, and only the last to close folds in its log.

    Until then a copy of the database's file alone would lack the latest moves.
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


class DatabaseCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare()
        return super().execute(*args, **options)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same instant, and no move has to wait for them."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            locks.allow_long_transaction()
            yield
        return
    # `atomic` would begin IMMEDIATE, which takes SQLite's one write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
