"""Restoring onto SQLite: the new database is built beside the old one, then takes its name."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from gorbclub.backups import atomic_files, automatic, loading, schema, taking
from gorbclub.config import data_dir

# Nobody else sees a draft, and it is flushed once, when it is whole.
_UNGUARDED = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"


def replace(source: Path, old_key: str) -> Path | None:
    """Returns where the club that was here is kept."""
    live = Path(connection.settings_dict["NAME"]).resolve()
    with atomic_files.draft_of(live) as draft:
        with _connected_to(draft):
            loading.fill(source)
        atomic_files.flush(draft)
        atomic_files.hand_over(draft, like=settings.DATA_DIR)
        kept = _keep(live, old_key) if live.exists() else None
        # Closing has emptied these, unless the old database was past reading.
        for ending in ("-wal", "-shm", "-journal"):
            Path(f"{live}{ending}").unlink(missing_ok=True)
        atomic_files.publish(draft, live)
    return kept


@contextmanager
def _connected_to(draft: Path) -> Iterator[None]:
    connection.close()
    usual = connection.settings_dict
    options = usual["OPTIONS"] | {"init_command": _UNGUARDED}
    connection.settings_dict = usual | {"NAME": draft, "OPTIONS": options}
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict = usual


def _keep(live: Path, key: str) -> Path | None:
    _check_unused(live)
    try:
        if not connection.introspection.table_names():
            return None
        if (migrations := schema.applied()) and not schema.unknown(migrations) and _is_sound():
            kept = automatic.new_path(automatic.Occasion.RESTORE)
            taking.write(kept, key)
            return kept
    except (DatabaseError, sqlite3.Error, ValueError):
        pass  # a damaged database is the commonest reason to restore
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
    kept = automatic.new_path(automatic.Occasion.RESTORE, suffix="")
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
