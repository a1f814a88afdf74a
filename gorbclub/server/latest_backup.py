"""The backup to suggest to a host, found without the club's database."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from gorbclub.backups import archive, schema
from gorbclub.config import data_dir, environment


def find() -> Path | None:
    """The latest of this club that this release can restore. Clubs may share a directory."""
    headers = _headers(settings.BACKUP_DIR)
    key = environment.text("GORB_SECRET_KEY")
    with suppress(ImproperlyConfigured):
        key = key or data_dir.stored_key(settings.DATA_DIR)
    for path in sorted(headers, key=lambda path: headers[path].taken_at, reverse=True):
        header = headers[path]
        if not header.is_empty and _is_ours(header, key) and not schema.unknown(header.migrations):
            return path
    return None


def _headers(directory: Path) -> dict[Path, archive.Header]:
    headers = {}
    with suppress(OSError):  # the disk is away
        for path in directory.glob("*.gorb"):
            # What a restore replaced is not a state that anybody wants back.
            if not path.name.startswith("before-restore"):
                with suppress(CommandError, OSError), archive.reading(path) as (header, _rows):
                    headers[path] = header
    return headers


def _is_ours(header: archive.Header, key: str) -> bool:
    return header.secret_key == key or not key
