"""The backup to suggest to a host, found without the club's database."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from gorbclub.ops.backups import archive, keys, schema


def find() -> Path | None:
    """The latest of this club that this release can restore. Clubs may share a directory."""
    headers = _headers(settings.BACKUP_DIR)
    key = ""
    with suppress(ImproperlyConfigured):
        key = keys.configured()
    for path in sorted(headers, key=lambda path: headers[path].taken_at, reverse=True):
        header = headers[path]
        if not header.is_empty and _is_ours(header, key) and not schema.unknown(header.migrations):
            return path
    return None


def _headers(directory: Path) -> dict[Path, archive.Header]:
    with suppress(OSError):  # the disk is away
        # What a restore replaced is not a state that anybody wants back.
        paths = (p for p in directory.glob("*.gorb") if not p.name.startswith("before-restore"))
        return {path: header for path in paths if (header := archive.header_of(path))}
    return {}


def _is_ours(header: archive.Header, key: str) -> bool:
    if header.database == str(connection.settings_dict["NAME"]) or header.secret_key == key:
        return True
    # With no key to go by, it is enough that it is in our own directory, or names no other club.
    return not key and (settings.BACKUP_DIR.parent == settings.DATA_DIR or not header.database)
