"""Whether a backup would outlive the database's disk."""

from pathlib import Path

from django.conf import settings
from django.db import connection


def is_another(backup: Path) -> bool:
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return backup.stat().st_dev != Path(database["NAME"]).stat().st_dev
    # PostgreSQL does not tell its users where its files are. Here, it is taken to share our disk.
    return not _is_here(database["HOST"]) or backup.stat().st_dev != settings.DATA_DIR.stat().st_dev


def _is_here(host: str) -> bool:
    """A socket, loopback, or a bare name such as a container has."""
    return host.startswith(("/", "127.")) or "." not in host
