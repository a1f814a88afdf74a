"""The directory that holds a club's database and secret key, apart from the code."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

DEMO = "gorbclub-demo"
KEY_FILE = "secret_key"
SERVE_LOCK = "serve.lock"
"""Held while the club is served or restored."""
_SETUP_LOCK = "setup.lock"


def default(name: str = "gorbclub") -> Path:
    return user_data_path(name, appauthor=False)


def create(directory: Path) -> None:
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        (directory / _SETUP_LOCK).touch()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {directory}: {error.strerror}."
            " Set GORB_DATA_DIR to a directory that you can write to."
        ) from None


def setup_lock(directory: Path) -> FileLock:
    """Held while the key or the tables are made, since several commands may start at once."""
    create(directory)
    return FileLock(directory / _SETUP_LOCK)


def secret_key(directory: Path) -> str:
    file = directory / KEY_FILE
    if not file.exists():
        with setup_lock(directory):
            if not file.exists():
                draft = file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(file)
    if key := file.read_text().strip():
        return key
    raise ImproperlyConfigured(f"{file} is empty. Delete it, and a new key will be made.")
