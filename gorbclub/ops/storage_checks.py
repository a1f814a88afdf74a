"""Checks that the club's database and secret key exist and suit this release."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, NotSupportedError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import Member
from core.db.sqlite.wal import RESCUED_PREFIX
from gorbclub.config import data_dir, environment


def check(*, needs_key: bool = True) -> None:
    """Refuse a club that has lost something. The caller holds the set-up lock.

    Nothing is created, so that a refusal is the same the next time.
    """
    directory: Path = settings.DATA_DIR
    data_dir.make_private(directory / data_dir.KEY_FILE)
    try:
        connection.check_database_version_supported()
        has_tables = _has_a_file() and bool(MigrationRecorder(connection).applied_migrations())
        if has_tables:
            _check_release()
        if has_tables and needs_key:
            _check_key(directory)
    except NotSupportedError as error:
        raise ImproperlyConfigured(f"{error} Upgrade it.") from None
    except (DatabaseError, OSError) as error:
        raise ImproperlyConfigured(
            f"Cannot open the database {_name()}: {str(error).rstrip('.')}.\n"
            f"Check its disk. If it is damaged, {restore_advice()}"
        ) from None
    if not has_tables and (rescued := _rescued(directory)):
        raise ImproperlyConfigured(
            f"The database, {_name()}, was deleted while the club ran, and every acknowledged move"
            f" was saved in {rescued}. Rename that to {Path(_name()).name}."
        )
    if not has_tables and (data_dir.has_held_a_club(directory) or _is_truncated(directory)):
        raise ImproperlyConfigured(
            f"There has been a club in {directory}, but its database, {_name()}, is missing or"
            f" empty.\nIf the club is in another database, set GORB_DATABASE_URL to that."
            f" Otherwise {restore_advice()}\n"
            "To start a new club instead, move all that is in the directory elsewhere."
        )


def restore_advice() -> str:
    return (
        "put the database back if you have it, or run `gorbclub restore FILE`."
        f" Automatic backups are in {settings.BACKUP_DIR}."
    )


def unknown_migrations() -> list[str]:
    """Return the applied migrations that this process's code lacks."""
    applied = MigrationRecorder(connection).migration_qs.values_list("app", "name")
    return sorted(f"{app}.{name}" for app, name in set(applied) - _known_migrations())


@cache
def _known_migrations() -> frozenset[tuple[str, str]]:
    """Read the migrations once, since an upgrade replaces the files under a running process."""
    return frozenset(MigrationLoader(None).disk_migrations)


def _name() -> str:
    return str(connection.settings_dict["NAME"])


def _is_in_a_file() -> bool:
    return connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]


def _has_a_file() -> bool:
    """Check without opening, which would create a missing file and delete an empty one's log."""
    if not _is_in_a_file():
        return True
    database = Path(_name()).resolve()
    files = [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    data_dir.make_private(*files)
    data_dir.check_writable(database.parent, *files)
    return database.exists() and database.stat().st_size > 0


def _is_truncated(directory: Path) -> bool:
    """Whether the file was emptied. A new database is never empty: it gets a page at once."""
    database, key = Path(_name()), directory / data_dir.KEY_FILE
    return _is_in_a_file() and key.exists() and database.exists() and not database.stat().st_size


def _rescued(directory: Path) -> Path | None:
    """Return any copy that `serve` saved in its last run. It has more moves than a backup."""
    with suppress(OSError):
        started = (directory / data_dir.ADDRESS_FILE).stat().st_mtime
        copies = Path(_name()).resolve().parent.glob(f"{RESCUED_PREFIX}*.sqlite3")
        return next((copy for copy in copies if copy.stat().st_mtime >= started), None)
    return None


def _check_release() -> None:
    if unknown := unknown_migrations():
        raise ImproperlyConfigured(
            f"The database, {_name()}, belongs to a newer gorbclub: this one lacks {unknown[0]}.\n"
            "Install the newer one again. Or go back, and lose what was played since the upgrade:"
            f" run `gorbclub restore FILE` with the before-upgrade backup in {settings.BACKUP_DIR}"
            f"{', into an empty database' if connection.vendor == 'postgresql' else ''}."
        )


def _check_key(directory: Path) -> None:
    """Refuse a database that has members but no key, or a new key would be made for it."""
    if environment.text("GORB_SECRET_KEY") or data_dir.stored_key(directory):
        return
    if Member._meta.db_table in connection.introspection.table_names() and Member.objects.exists():
        raise data_dir.lost_key_error(directory)
