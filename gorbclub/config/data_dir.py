"""The data directory, which holds a club's database and secret key."""

import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject
from filelock import FileLock
from platformdirs import user_data_path

DEMO = "gorbclub-demo"
DATABASE_FILE = "club.sqlite3"
KEY_FILE = "secret_key"
ADDRESS_FILE = "address"
SERVE_LOCK = "serve.lock"
"""Held while the club is served or restored."""
_SETUP_LOCK = "setup.lock"
_MARKER = "has_club"

loaded_keys: set[str] = set()
"""The secret keys that this process has read from disk, for the log to redact."""


def default(name: str = "gorbclub") -> Path:
    usual = user_data_path(name, appauthor=False)
    if sys.platform == "win32":
        # Uninstalling the Microsoft Store's Python deletes all that it wrote under AppData.
        safe = Path.home() / f"{name}-data"  # not `gorbclub`, which is what a clone is called
        return usual if _is_in_use(usual) and not _is_in_use(safe) else safe
    return usual


def _is_in_use(directory: Path) -> bool:
    files = (directory / DATABASE_FILE, directory / KEY_FILE)
    return any(map(os.path.exists, files)) or has_held_a_club(directory)


def create(directory: Path) -> None:
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        check_writable(directory, *(directory / name for name in (_SETUP_LOCK, SERVE_LOCK)))
        (directory / _SETUP_LOCK).touch(mode=0o600)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {directory}: {error.strerror}."
            " Set GORB_DATA_DIR to a directory that you can write to."
        ) from None


def check_writable(*paths: Path) -> None:
    for path in paths:
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise ImproperlyConfigured(
                f"Cannot write to {path}: it is read-only, or another user's.\n"
                "Run this as the club's own user, or make it writable. If its disk has failed, set"
                " GORB_DATA_DIR to a directory on another, and run `gorbclub restore FILE`."
            )


def make_private(*files: Path) -> None:
    """Let only the owner read these files. Their directory is left alone: it may be a home."""
    for file in files:
        with suppress(OSError):  # it is not there, or its file system has no modes
            if (mode := stat.S_IMODE(file.stat().st_mode)) & 0o077:
                file.chmod(mode & 0o700)


def setup_lock(directory: Path) -> FileLock:
    """Return the lock for making the key or the tables, since commands may start together."""
    create(directory)
    return FileLock(directory / _SETUP_LOCK)


def mark(directory: Path) -> None:
    """Record that a club lives here. A missing database or key then counts as lost."""
    with suppress(OSError):  # a full disk must not stop a backup
        (directory / _MARKER).touch(exist_ok=False)


def has_held_a_club(directory: Path) -> bool:
    """Look for the marker, or for the address file or backups, since 1.0.0 left no marker."""
    with suppress(OSError):
        traces = (directory / _MARKER, directory / ADDRESS_FILE)
        return any(map(os.path.exists, traces)) or any(directory.glob("backups/*.gorb"))
    return False


class LazyKey(SimpleLazyObject):
    """A secret key that is read only when it is used.

    Django tests the setting for truth and probes its private attributes at every access, and that
    must neither create a key nor raise.
    """

    def __bool__(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(str(self), name)


def secret_key(directory: Path) -> str:
    """Return the key, creating it on first use unless the directory has held a club before."""
    file = directory / KEY_FILE
    if not (stored_key(directory) or file.exists() or has_held_a_club(directory)):
        with setup_lock(directory):
            if not file.exists():
                store_key(directory, new_key())
    if key := stored_key(directory):
        loaded_keys.add(key)
        return key
    raise lost_key_error(directory)


def lost_key_error(directory: Path) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The club's secret key is gone: {directory / KEY_FILE} is missing, empty or damaged.\n"
        "If the club uses GORB_SECRET_KEY or another GORB_DATA_DIR, set that. Otherwise run"
        " `gorbclub secret_key --from-backup FILE`, which loses no play."
        f" Automatic backups are in {settings.BACKUP_DIR}.\n"
        "As a last resort, `gorbclub secret_key --new` makes another, and signs everybody out."
    )


def new_key() -> str:
    return secrets.token_urlsafe(50)


def stored_key(directory: Path) -> str:
    """Return the key on disk, or an empty string if it is missing or damaged."""
    file = directory / KEY_FILE
    try:
        return file.read_text().strip(" \t\r\n\0")
    except (FileNotFoundError, NotADirectoryError, UnicodeError):
        return ""
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {file}: {error.strerror}. Run this as the club's own user."
        ) from None


def store_key(directory: Path, key: str) -> None:
    """Write the key durably. The caller holds the set-up lock."""
    draft = directory / f"{KEY_FILE}.new"
    try:
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(directory / KEY_FILE)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot store the secret key in {directory}: {error.strerror}."
        ) from None
