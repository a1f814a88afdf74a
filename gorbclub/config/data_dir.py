"""The directory that holds a club's database and secret key, apart from the code."""

import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject
from filelock import FileLock
from platformdirs import user_data_path

from gorbclub.config import remedies

DEMO = "gorbclub-demo"
DATABASE_FILE = "club.sqlite3"
KEY_FILE = "secret_key"
ADDRESS_FILE = "address"
SERVE_LOCK = "serve.lock"
"""Held while the club is served or restored."""
_SETUP_LOCK = "setup.lock"
_MARKER = "has_club"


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
                " GORB_DATA_DIR to a directory on another, and restore a backup there."
                f" {remedies.with_backup('restore')}"
            )


def make_private(*files: Path) -> None:
    """The files and not the directory, which may be the host's home, or hold other things."""
    for file in files:
        with suppress(OSError):  # it is not there, or its file system has no modes
            if (mode := stat.S_IMODE(file.stat().st_mode)) & 0o077:
                file.chmod(mode & 0o700)


def setup_lock(directory: Path) -> FileLock:
    """Held while the key or the tables are made, since several commands may start at once."""
    create(directory)
    return FileLock(directory / _SETUP_LOCK)


def mark(directory: Path) -> None:
    """From now on, a missing database or key has been lost, and is not made afresh."""
    with suppress(OSError):  # a full disk must not stop a backup
        (directory / _MARKER).touch(exist_ok=False)


def has_held_a_club(directory: Path) -> bool:
    """1.0.0 left no marker, but `serve` noted its address, and the nightly job kept backups."""
    with suppress(OSError):
        traces = (directory / _MARKER, directory / ADDRESS_FILE)
        return any(map(os.path.exists, traces)) or any(directory.glob("backups/*.gorb"))
    return False


class LazyKey(SimpleLazyObject):
    """Read only when it is used. Merely naming the setting must neither make a key nor refuse.

    Django tests the setting for truth, and probes it for attributes of its own, at every mention.
    """

    def __bool__(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(str(self), name)


def secret_key(directory: Path) -> str:
    """Made on first use, unless the directory has had one before."""
    file = directory / KEY_FILE
    if not (stored_key(directory) or file.exists() or has_held_a_club(directory)):
        with setup_lock(directory):
            if not file.exists():
                store_key(directory, new_key())
    if key := stored_key(directory):
        return key
    raise ImproperlyConfigured(remedies.lost_key(file))


def new_key() -> str:
    return secrets.token_urlsafe(50)


def stored_key(directory: Path) -> str:
    """Empty if it is missing or damaged."""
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
    """The caller holds the set-up lock."""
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
