"""Replaces the club with a backup. Nothing changes until the whole new club is ready."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from gorbclub.config import data_dir, environment
from gorbclub.ops import backend_checks
from gorbclub.ops.backups import archive, atomic_files, create, keys, schema
from gorbclub.ops.backups.restore import postgresql, sqlite
from gorbclub.ops.backups.restore.reconciliation import Outcome


@dataclass(frozen=True)
class Restored:
    header: archive.Header
    kept: Path | None
    """Where the previous club was saved."""
    is_key_overridden: bool
    outcome: Outcome


def restore(source: Path) -> Restored:
    header = create.check_file(source)
    if lacking := schema.unknown(header.migrations):
        raise CommandError(
            f"{source} is from a newer gorbclub ({header.release}): this one lacks {lacking}."
            " Upgrade, then restore it."
        )
    backend_checks.check_postgresql(will_migrate=True)
    backend = postgresql if connection.vendor == "postgresql" else sqlite
    with _exclusive_access():
        keys.finish_replacing()
        old_key = keys.configured() or data_dir.new_key()
        with keys.replacing(header.secret_key):
            kept, outcome = backend.replace(source, header, old_key)
        data_dir.mark(settings.DATA_DIR)
    if kept:
        atomic_files.match_owner(kept, like=settings.DATA_DIR)
    given_key = environment.text("GORB_SECRET_KEY")
    return Restored(header, kept, given_key not in ("", settings.SECRET_KEY), outcome)


@contextmanager
def _exclusive_access() -> Iterator[None]:
    """Refuse if the club is being served, and keep servers and commands from starting."""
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
            atomic_files.match_owner(lock, like=directory)
        yield
