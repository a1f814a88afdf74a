"""Restoring a backup. Nothing that was there changes until all of the new club is ready."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.crypto import get_random_string
from filelock import FileLock, Timeout

from gorbclub.backups import archive, atomic_files, onto_postgresql, onto_sqlite, schema, taking
from gorbclub.config import data_dir, environment


@dataclass(frozen=True)
class Restored:
    header: archive.Header
    kept: Path | None
    """Where the club that it replaced is."""
    is_key_overridden: bool


def restore(source: Path) -> Restored:
    header = taking.check(source)
    if lacking := schema.unknown(header.migrations):
        raise CommandError(
            f"{source} is from a newer gorbclub ({header.release}): this one lacks {lacking}."
            " Upgrade, then restore it."
        )
    onto = onto_postgresql if connection.vendor == "postgresql" else onto_sqlite
    key_file = settings.DATA_DIR / data_dir.KEY_FILE
    given_key = environment.text("GORB_SECRET_KEY")
    with _alone(), atomic_files.draft_of(key_file) as new_key:
        # Written first, so that a full disk cannot part the club from its key.
        new_key.write_text(header.secret_key)
        atomic_files.flush(new_key)
        atomic_files.hand_over(new_key, like=settings.DATA_DIR)
        kept = onto.replace(source, given_key or _stored_key(key_file))
        atomic_files.publish(new_key, key_file)
    if kept:
        atomic_files.hand_over(kept, like=settings.DATA_DIR)
    return Restored(header, kept, bool(given_key) and given_key != header.secret_key)


@contextmanager
def _alone() -> Iterator[None]:
    """No server is running, and none, nor any other command, starts meanwhile."""
    directory = settings.DATA_DIR
    with ExitStack() as held:
        data_dir.create(directory)
        try:
            held.enter_context(FileLock(directory / data_dir.SERVE_LOCK, timeout=0))
        except Timeout:
            raise CommandError(
                f"The club in {directory} is in use: it is being served, or restored."
                " Stop that, then restore."
            ) from None
        held.enter_context(data_dir.setup_lock(directory))
        for lock in directory.glob("*.lock"):
            atomic_files.hand_over(lock, like=directory)
        yield


def _stored_key(file: Path) -> str:
    """Not from the settings, which would make one, and refuse a file that is damaged."""
    with suppress(FileNotFoundError, UnicodeError):
        if key := file.read_text().strip():
            return key
    return get_random_string(64)
