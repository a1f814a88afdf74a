"""Restores into SQLite, by building the new database beside the old one and then renaming it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection, connections
from django.utils import timezone

from gorbclub.config import data_dir
from gorbclub.ops.backups import atomic_files, automatic, create, schema
from gorbclub.ops.backups.archive import Header
from gorbclub.ops.backups.restore import loader, reconciliation
from gorbclub.ops.backups.restore.previous_club import PreviousClub
from gorbclub.ops.backups.restore.reconciliation import Outcome

# A draft needs no durable journal: nobody else opens it, and it is flushed once it is complete.
_DRAFT_PRAGMAS = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"
# A damaged database is the commonest reason to restore.
_DAMAGE_ERRORS = (DatabaseError, sqlite3.Error, ValueError)


def replace(source: Path, header: Header, old_key: str) -> tuple[Path | None, Outcome]:
    """Replace the club. Return where the previous one is kept, if any, and the outcome."""
    live = Path(connection.settings_dict["NAME"]).resolve()
    data_dir.check_writable(live)
    previous, is_sound = _inspect(live, header) if live.exists() else (None, True)
    # The previous club's backup gets this date. With a later one, it would seem to be newer than
    # the restored club.
    read_at = timezone.now()
    with atomic_files.draft_of(live) as draft:
        with _connected_to(draft):
            loader.load_backup(source)
            outcome = reconciliation.reconcile(header, previous, is_damaged=not is_sound)
        atomic_files.flush(draft)
        atomic_files.match_owner(draft, like=settings.DATA_DIR)
        kept = _keep(live, old_key, is_sound, read_at) if live.exists() else None
        # Closing the connection has emptied these, unless the old database was unreadable.
        for ending in ("-wal", "-shm", "-journal"):
            Path(f"{live}{ending}").unlink(missing_ok=True)
        atomic_files.publish(draft, live)
    return kept, outcome


@contextmanager
def _connected_to(draft: Path) -> Iterator[None]:
    """Use a separate connection to the draft, since a failed migration may leave it unusable."""
    connection.close()
    usual, own = connections[DEFAULT_DB_ALIAS], connections.create_connection(DEFAULT_DB_ALIAS)
    options = usual.settings_dict["OPTIONS"] | {"init_command": _DRAFT_PRAGMAS}
    own.settings_dict = usual.settings_dict | {"NAME": draft, "OPTIONS": options}
    connections[DEFAULT_DB_ALIAS] = own
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        own.close()


def _inspect(live: Path, header: Header) -> tuple[PreviousClub | None, bool]:
    """Return what can be read of the previous club, and whether its database is sound."""
    if not live.stat().st_size:  # opening it would delete its log
        return None, False
    _check_unused(live)
    previous = None
    try:
        if not schema.applied():
            return None, False
        previous = _read_upgraded(live, header) if schema.is_behind() else PreviousClub.read(header)
        return previous, _is_sound()
    except _DAMAGE_ERRORS:
        return previous, False
    finally:
        connection.close()


def _read_upgraded(live: Path, header: Header) -> PreviousClub | None:
    """Migrate and read a copy, since the previous club must stay unchanged."""
    with atomic_files.draft_of(live) as copy:
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
        with _connected_to(copy):
            schema.migrate_to_latest()
            return PreviousClub.read(header)


def _keep(live: Path, key: str, is_sound: bool, read_at: datetime) -> Path:
    """Save the previous club, as a backup if possible, and return where it is."""
    if live.stat().st_size:
        _check_unused(live)
    try:
        if is_sound and not schema.unknown(schema.applied()):
            kept = automatic.new_path(automatic.Occasion.RESTORE)
            create.write(kept, key, is_final=True, as_of=read_at)
            return kept
    except _DAMAGE_ERRORS:
        pass
    finally:
        connection.close()
    return _keep_raw_files(live, key)


def _is_sound() -> bool:
    """Check the database's integrity. The backup of a damaged one might never restore."""
    with connection.cursor() as cursor:
        is_whole = cursor.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        return is_whole and not cursor.execute("PRAGMA foreign_key_check").fetchall()


def _keep_raw_files(live: Path, key: str) -> Path:
    """Copy the files of a database that this release cannot read into a new directory."""
    kept = automatic.new_directory()
    kept.mkdir(mode=0o700)
    try:
        (kept / data_dir.KEY_FILE).write_text(key, encoding="utf-8")
        for file in (Path(f"{live}{ending}") for ending in ("", "-wal", "-journal")):
            if file.exists():
                shutil.copyfile(file, kept / file.name)
        for file in kept.iterdir():
            atomic_files.flush(file)
    except BaseException:
        shutil.rmtree(kept)
        raise
    return kept


def _check_unused(live: Path) -> None:
    """Refuse if another program has the database open, which a shared lock reveals.

    No command can open it afterwards, because they all wait for the set-up lock.
    """
    try:
        with closing(sqlite3.connect(live, timeout=2)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise CommandError(
                f"{live} is in use by another program. Let it finish, then restore."
            ) from None
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise OperationalError(error) from None
