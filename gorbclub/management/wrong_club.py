"""Warnings for a command that was probably run without the club's own settings."""

from collections.abc import Iterator

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection

from accounts.models import Player
from gorbclub.config import data_dir

SESSIONS_TRIED = 20


def warnings() -> Iterator[str]:
    tables = connection.introspection.table_names()  # a half-migrated club can be backed up too
    if Player._meta.db_table not in tables or not Player.objects.exists():
        yield emptiness()
    if Session._meta.db_table in tables and _is_key_foreign():
        yield (
            "WARNING: nobody's recent sign-in was made with this command's secret key, so a backup"
            " taken here would restore with everybody signed out. Unless you have just changed the"
            " key, run it again with the club's GORB_SECRET_KEY or GORB_DATA_DIR, which here is"
            f" {settings.DATA_DIR}."
        )


def emptiness() -> str:
    if connection.vendor == "postgresql":
        place, variable = f"the database {connection.settings_dict['NAME']}", "GORB_DATABASE_URL"
    else:
        place, variable = str(settings.DATA_DIR), "GORB_DATA_DIR or GORB_DATABASE_URL"
    lines = [
        f"WARNING: the club in {place} is EMPTY: it has no members and no games.",
        f"If yours is elsewhere, run this again with its {variable}.",
    ]
    demo = data_dir.default(data_dir.DEMO)
    if demo != settings.DATA_DIR and demo.is_dir():
        lines.append(f"For the club of `serve --demo`, set GORB_DATA_DIR={demo}")
    return "\n".join(lines)


def _is_key_foreign() -> bool:
    """The database does not hold the key, but its sessions are signed with it."""
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)
    sessions = list(latest[:SESSIONS_TRIED])
    return bool(sessions) and not any(map(_is_ours, sessions))


def _is_ours(session: str) -> bool:
    try:
        signing.TimestampSigner(salt=SessionStore().key_salt).unsign(session)
    except signing.BadSignature:
        return False
    return True
