"""The backups that the club takes by itself, in one directory."""

import errno
import hashlib
import logging
import re
import sys
import tempfile
from contextlib import suppress
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from gorbclub.ops.backups import archive, atomic_files, create, ids, schema

logger = logging.getLogger(__name__)


class Occasion(StrEnum):
    """Each is rotated apart, so that a run of bad nights cannot push out the last good backup."""

    DAILY = "daily"
    SUSPECT = "suspect"
    """A daily one, of books that did not agree."""
    TOURNAMENT = "after-tournament"
    STOP = "on-stop"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    """Never removed."""


def new_path(occasion: Occasion) -> Path:
    return _unused(occasion, f"-{_club_tag()}.gorb")


def new_directory() -> Path:
    """For the files of a database that is past backing up."""
    return _unused(Occasion.RESTORE, "")


def _unused(occasion: Occasion, ending: str) -> Path:
    directory: Path = settings.BACKUP_DIR
    if not directory.is_dir():
        # Not its parents: they may be a disk that is not plugged in.
        directory.mkdir(mode=0o700, exist_ok=True)
        atomic_files.match_owner(directory, like=settings.DATA_DIR)
    stem = f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}"
    paths = (directory / f"{stem}{'+' * clashes}{ending}" for clashes in count())
    return next(path for path in paths if not path.exists())


def _club_tag() -> str:
    """Tells this club's files from another's, a copy's, or those of an empty club in its place."""
    place = connection.settings_dict["NAME"]
    return hashlib.sha256(f"{ids.club_identity()} {place}".encode()).hexdigest()[:8]


def has_one_after(header: archive.Header) -> bool:
    """Whether the club of that backup has taken another since, and so must have run on."""
    with suppress(OSError):
        for other in filter(None, map(archive.header_of, settings.BACKUP_DIR.glob("*.gorb"))):
            is_later = other.secret_key == header.secret_key and other.taken_at > header.taken_at
            if is_later and not other.is_final:
                return True
    return False


def warn_if_unusable() -> None:
    """At start. It is no reason to refuse: an unplugged disk must not stop the evening's play."""
    if not settings.BACKUP_DAYS:
        return
    directory: Path = settings.BACKUP_DIR
    try:
        tempfile.TemporaryFile(dir=directory if directory.exists() else directory.parent).close()
    except OSError as error:
        remedy = "Connect the disk, or set GORB_BACKUP_DIR to a directory that can be written to."
        if error.errno == errno.EROFS:
            remedy += " Under systemd, name it in ReadWritePaths too."
        logger.warning("No backup can be kept in %s: %s. %s", directory, error.strerror, remedy)


def add(occasion: Occasion) -> Path:
    path = new_path(occasion)
    header = create.back_up(path)
    atomic_files.match_owner(path, like=settings.DATA_DIR)
    _rotate(occasion, path, header)
    return path


def before_migrating(plan: list[Any], **_signal: Any) -> None:
    """On `pre_migrate`, whichever command it is that migrates."""
    if not (plan and settings.BACKUP_DAYS and schema.applied()):
        return
    try:
        path = add(Occasion.UPGRADE)
    except (CommandError, DatabaseError, OSError) as error:
        raise CommandError(
            f"The database is left as it was, since it could not be backed up first: {error}\n"
            "Mend that, or set GORB_BACKUP_DIR to another directory."
            " With GORB_BACKUP_DAYS=0 it is upgraded with no backup."
        ) from None
    print(f"The club as it was before this upgrade is in {path}", file=sys.stderr)


def _rotate(occasion: Occasion, newest: Path, header: archive.Header) -> None:
    """Keep the latest days that have any, however long ago, and of each day its first and last."""
    pattern = rf"{occasion}-((\d{{4}}-\d\d-\d\d)-\d{{6}}\+*)(?:-([0-9a-f]{{8}}))?\.gorb"
    found = filter(None, (re.fullmatch(pattern, path.name) for path in newest.parent.iterdir()))
    ours = _club_tag()
    days: dict[str, list[Path]] = {}
    for named in sorted(found, key=lambda named: named[1]):
        path = newest.with_name(named[0])
        if named[3] == ours or (not named[3] and _is_of_the_same_club(path, header)):
            days.setdefault(named[2], []).append(path)
    kept = list(days)[-settings.BACKUP_DAYS :]
    for day, paths in days.items():
        for path in paths[1:-1] if day in kept else paths:
            if path != newest:  # which a clock that was set back makes look old
                path.unlink(missing_ok=True)


def _is_of_the_same_club(path: Path, header: archive.Header) -> bool:
    """For a file from 1.0.0, whose name does not say."""
    theirs = archive.header_of(path)
    return theirs is not None and theirs.secret_key == header.secret_key and not header.is_empty


# MERGED: Whether a backup would outlive the database's disk.


def is_on_another_disk(backup: Path) -> bool:
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return backup.stat().st_dev != Path(database["NAME"]).stat().st_dev
    # PostgreSQL does not tell its users where its files are. Here, it is taken to share our disk.
    return not _is_here(database["HOST"]) or backup.stat().st_dev != settings.DATA_DIR.stat().st_dev


def _is_here(host: str) -> bool:
    """A socket, loopback, or a bare name such as a container has."""
    return host.startswith(("/", "127.")) or "." not in host
