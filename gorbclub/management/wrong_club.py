"""For a command that was probably run without the club's own settings."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.models import Player
from gorbclub.config import data_dir


def check_has_a_database() -> None:
    """Before anything that would make a data directory or a key."""
    file = Path(connection.settings_dict["NAME"])
    is_missing = connection.vendor == "sqlite" and not file.exists()
    if is_missing and not data_dir.has_held_a_club(settings.DATA_DIR):
        raise CommandError(emptiness("Nothing was backed up"))


def check_has_a_club() -> None:
    tables = connection.introspection.table_names()  # a half-migrated club can be backed up too
    if Player._meta.db_table not in tables or not Player.objects.exists():
        raise CommandError(emptiness("Nothing was backed up"))


def emptiness(heading: str = "WARNING") -> str:
    if connection.vendor == "postgresql":
        place, variable = f"the database {connection.settings_dict['NAME']}", "GORB_DATABASE_URL"
    else:
        place, variable = str(settings.DATA_DIR), "GORB_DATA_DIR or GORB_DATABASE_URL"
    lines = [
        f"{heading}: the club in {place} is EMPTY: it has no members and no games.",
        f"If yours is elsewhere, run this again with its {variable}.",
    ]
    demo = data_dir.default(data_dir.DEMO)
    if demo != settings.DATA_DIR and demo.is_dir():
        lines.append(f"For the club of `serve --demo`, set GORB_DATA_DIR={demo}")
    return "\n".join(lines)
