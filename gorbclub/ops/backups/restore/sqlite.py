"""Restoring onto SQLite: the new database is built beside the old one, then takes its name."""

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

# Nobody else sees a draft, and it is flushed once, when it is whole.
_UNGUARDED = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"
# A damaged database is the commonest reason to restore.
_DAMAGE = (DatabaseError, sqlite3.Error, ValueError)


def replace(source: Path, header: Header, old_key: str) -> tuple[Path | None, Outcome]:
    """Returns where the club that was here is kept, and what became of its changes."""
    live = Path(connection.settings_dict["NAME"]).resolve()
    data_dir.check_writable(live)
    replaced, is_sound = _look_at(live, header) if live.exists() else (None, True)
    # The kept file is dated now. Dated later, it would seem to know more than the restored club.
    read_at = timezone.now()
    with atomic_files.draft_of(live) as draft:
        with _connected_to(draft):
            loader.load_backup(source)
            outcome = reconciliation.reconcile(header, replaced, is_damaged=not is_sound)
        atomic_files.flush(draft)
        atomic_files.match_owner(draft, like=settings.DATA_DIR)
        kept = _keep(live, old_key, is_sound, read_at) if live.exists() else None
        # Closing has emptied these, unless the old database was past reading.
        for ending in ("-wal", "-shm", "-journal"):
            Path(f"{live}{ending}").unlink(missing_ok=True)
        atomic_files.publish(draft, live)
    return kept, outcome


@contextmanager
def _connected_to(draft: Path) -> Iterator[None]:
    """On a connection of its own, which a migration that fails may leave past further use."""
    connection.close()
    usual, own = connections[DEFAULT_DB_ALIAS], connections.create_connection(DEFAULT_DB_ALIAS)
    options = usual.settings_dict["OPTIONS"] | {"init_command": _UNGUARDED}
    own.settings_dict = usual.settings_dict | {"NAME": draft, "OPTIONS": options}
    connections[DEFAULT_DB_ALIAS] = own
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        own.close()


def _look_at(live: Path, header: Header) -> tuple[PreviousClub | None, bool]:
    """What can be read of the club that is here, and whether its database is sound."""
    if not live.stat().st_size:  # opening it would delete its log
        return None, False
    _check_unused(live)
    replaced = None
    try:
        if not schema.applied():
            return None, False
        replaced = _read_upgraded(live, header) if schema.is_behind() else PreviousClub.read(header)
        return replaced, _is_sound()
    except _DAMAGE:
        return replaced, False
    finally:
        connection.close()


def _read_upgraded(live: Path, header: Header) -> PreviousClub | None:
    """From a copy, since the club that is here must stay as it is."""
    with atomic_files.draft_of(live) as copy:
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
        with _connected_to(copy):
            schema.migrate_to_latest()
            return PreviousClub.read(header)


def _keep(live: Path, key: str, is_sound: bool, read_at: datetime) -> Path:
    if live.stat().st_size:
        _check_unused(live)
    try:
        if is_sound and not schema.unknown(schema.applied()):
            kept = automatic.new_path(automatic.Occasion.RESTORE)
            create.write(kept, key, is_final=True, as_of=read_at)
            return kept
    except _DAMAGE:
        pass
    finally:
        connection.close()
    return _keep_as_it_is(live, key)


def _is_sound() -> bool:
    """A backup of a database that is not might never restore."""
    with connection.cursor() as cursor:
        is_whole = cursor.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        return is_whole and not cursor.execute("PRAGMA foreign_key_check").fetchall()


def _keep_as_it_is(live: Path, key: str) -> Path:
    """A directory with the very files, for a database that this release cannot read."""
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
    """Every open connection holds a shared lock. New commands wait for the set-up lock."""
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
