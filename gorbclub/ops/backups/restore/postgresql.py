"""Restores into PostgreSQL, dropping the old tables and making the new ones in one transaction."""

import time
from pathlib import Path

from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from core.db import locks
from gorbclub.ops.backups import automatic, create, schema
from gorbclub.ops.backups.archive import Header
from gorbclub.ops.backups.restore import loader, reconciliation
from gorbclub.ops.backups.restore.previous_club import PreviousClub
from gorbclub.ops.backups.restore.reconciliation import Outcome

DISCONNECT_TIMEOUT = 3.0
"""Seconds to wait for the connections of a program that has just ended to close."""


def replace(source: Path, header: Header, old_key: str) -> tuple[Path | None, Outcome]:
    """Replace the club. Return the backup of the previous one, if any, and the outcome."""
    # A pool's spare connections would look like somebody else's.
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["OPTIONS"].pop("pool", None)
    _check_unused()
    with transaction.atomic():
        locks.allow_long_transaction()
        migrations = schema.applied()
        if lacking := schema.unknown(migrations):
            raise CommandError(
                f"The database belongs to a newer gorbclub, or to another program:"
                f" it has {lacking}. Restore into an empty one."
            )
        kept = automatic.new_path(automatic.Occasion.RESTORE) if migrations else None
        try:
            if kept:
                tables = [*schema.models_at(migrations)]
                previous = _replace_the_club(source, header, tables, kept, old_key)
            else:
                previous = None
                loader.load_backup(source)
            locks.allow_long_transaction()  # again, since migrating has put the timeouts back
            outcome = reconciliation.reconcile(header, previous, is_damaged=False)
            _execute("ANALYZE")  # or queries would be planned as if for empty tables
            _check_unused()
        except BaseException:
            if kept:
                kept.unlink(missing_ok=True)
            raise
    return kept, outcome


def _replace_the_club(
    source: Path, header: Header, tables: list[str], kept: Path, key: str
) -> PreviousClub | None:
    history = MigrationRecorder(connection).migration_qs
    names = ", ".join(map(connection.ops.quote_name, [*tables, history.model._meta.db_table]))
    _execute(f"LOCK TABLE {names} NOWAIT")
    create.write(kept, key, is_final=True)
    with transaction.atomic():
        if schema.is_behind():
            schema.migrate_to_latest()
        previous = PreviousClub.read(header)
        transaction.set_rollback(True)
    # `check_redis` identifies the database by this date, so the restored one must keep it.
    created_at = history.earliest("pk").applied
    _execute(f"DROP TABLE {names}")
    loader.load_backup(source)
    history.filter(pk=history.earliest("pk").pk).update(applied=created_at)
    return previous


def _check_unused() -> None:
    deadline = time.monotonic() + DISCONNECT_TIMEOUT
    while others := _other_connections():
        if time.monotonic() > deadline:
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} is in use. Other connections:"
                f" {others}. Stop every web process and worker, then restore."
            )
        time.sleep(0.1)


def _other_connections() -> int:
    _execute("SELECT pg_stat_clear_snapshot()")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            " AND pid <> pg_backend_pid() AND usesysid IS NOT NULL AND leader_pid IS NULL"
        )
        return int(cursor.fetchone()[0])


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
