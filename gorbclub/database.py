"""Getting the database ready, leaving it whole, and reading it at one instant."""

import atexit
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor

from gorbclub.backups import keys
from gorbclub.config import data_dir
from gorbclub.server import engines, storage_checks
from realtime import locks


def make_room() -> None:
    data_dir.create(settings.DATA_DIR)


def check() -> None:
    """Refuse a club whose database or key is lost, damaged, read-only or from a newer release."""
    engines.check_answers()
    with data_dir.setup_lock(settings.DATA_DIR):
        keys.finish_replacing()
        storage_checks.check()
    str(settings.SECRET_KEY)  # made now, so that a failure is reported here and not on a page


def prepare(*, migrate_any: bool = False) -> None:
    """Create or migrate the embedded database. Any other is migrated only on request."""
    check()
    with data_dir.setup_lock(settings.DATA_DIR):
        try:
            executor = MigrationExecutor(connection)
        except DatabaseError as error:
            name = connection.settings_dict["NAME"]
            raise CommandError(f"Cannot open the database {name}: {error}") from None
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if connection.vendor != "sqlite" and not migrate_any:
                raise CommandError("The database is not up to date. Run `gorbclub migrate` first.")
            print("Preparing the database…", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
        data_dir.mark(settings.DATA_DIR)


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
