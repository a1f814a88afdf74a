"""Writes a backup, and checks it before it replaces any older file."""

from datetime import datetime
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from core.db.snapshots import snapshot
from gorbclub.config import data_dir
from gorbclub.ops import backend_checks
from gorbclub.ops.backups import archive, atomic_files, rows, schema
from gorbclub.ops.terminal import with_progress


def back_up(target: Path, *, is_final: bool = False) -> archive.Header:
    """Back up the club as it is at one instant, without holding up any move."""
    backend_checks.check_key()
    secret_key = str(settings.SECRET_KEY)
    with snapshot():
        return write(target, secret_key, is_final=is_final)


def write(
    target: Path, secret_key: str, *, is_final: bool, as_of: datetime | None = None
) -> archive.Header:
    """Write a backup. The caller must keep the database unchanged meanwhile, and since `as_of`."""
    taken_at, migrations = as_of or timezone.now(), schema.applied()
    if lacking := schema.unknown(migrations):
        raise CommandError(
            f"The database belongs to a newer gorbclub, or to another program: it has {lacking}."
        )
    models = schema.models_at(migrations).values()
    sections = [rows.section_of(model) for model in models]
    name = str(connection.settings_dict["NAME"])
    header = archive.Header(
        version("gorbclub"), taken_at, migrations, sections, secret_key, name, is_final
    )

    target = target.resolve()
    _check_may_replace(target, header)
    with atomic_files.draft_of(target) as draft:
        with draft.open("wb") as file:
            everything = chain.from_iterable(map(rows.read, models))
            archive.write(file, header, with_progress(everything, "Backing up", header.rows))
        check_file(draft)
        atomic_files.publish(draft, target)
    return header


def check_file(path: Path) -> archive.Header:
    """Read a backup to its end, raising if it is damaged, and return its header."""
    with archive.read(path) as (header, stored):
        for _ in with_progress(stored, "Checking", header.rows):
            pass
    return header


def _check_may_replace(target: Path, header: archive.Header) -> None:
    live = Path(connection.settings_dict["NAME"]).resolve()
    is_the_databases = target.parent == live.parent and target.name.casefold() in [
        f"{live.name}{ending}".casefold() for ending in ("", "-wal", "-shm", "-journal")
    ]
    is_the_clubs = target.parent == settings.DATA_DIR.resolve() and (
        target.stem == data_dir.KEY_FILE or target.suffix == ".lock"
    )
    if is_the_clubs or (is_the_databases and connection.vendor == "sqlite"):
        raise CommandError(f"{target} is one of the club's own files. Choose another name.")
    if not target.exists():
        return
    if not target.is_file():
        raise CommandError(f"{target} is not a file. Give a name such as club.gorb.")
    if not target.stat().st_size:
        return
    if not archive.is_backup(target):
        raise CommandError(f"{target} exists, and is not a backup. Choose another name.")
    if header.is_empty and _holds_a_club(target):
        raise CommandError(
            f"This club is empty, and the backup {target} is not, so it is left as it is."
            " Did you mean `gorbclub restore`?"
        )


def _holds_a_club(path: Path) -> bool:
    with archive.read(path) as (header, _):
        return not header.is_empty
