"""Keeping a database and its secret key together. The database holds the key's digest."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from gorbclub.config import data_dir, environment
from gorbclub.models import Installation
from gorbclub.ops import backend_checks
from gorbclub.ops.backups import atomic_files

SESSIONS_TRIED = 20


def record(key: str = "") -> None:
    """The key that the club is started or restored with is its key from then on."""
    digest = _digest(key or str(settings.SECRET_KEY))
    if _noted() != digest:
        Installation.objects.update_or_create(pk=1, defaults={"key_digest": digest})


def check() -> None:
    """A backup with another key would restore with everybody signed out."""
    backend_checks.check_key()
    noted, ours = _noted(), _digest(str(settings.SECRET_KEY))
    is_wrong = noted != ours if noted else _has_only_foreign_sessions()
    if is_wrong:
        raise ImproperlyConfigured(
            "This club last ran with a different secret key from this command's. Give the command"
            " the club's GORB_SECRET_KEY or, if it has none, its GORB_DATA_DIR, which here is"
            f" {settings.DATA_DIR}. If you have changed the key, start the club with it first."
        )


def configured() -> str:
    """The key that a command here is given, or empty if there is none. None is made."""
    return environment.text("GORB_SECRET_KEY") or data_dir.stored_key(settings.DATA_DIR)


def last_used() -> str:
    """The key that this club last ran with, or empty if that is not the one on hand."""
    key = configured()
    return key if _noted() == _digest(key) else ""


@contextmanager
def replacing(key: str) -> Iterator[None]:
    """Around the replacing of the database, which must `record` its key. That one step decides both.

    The key is on the disk beforehand, so `finish_replacing` can do the rest after a power cut.
    """
    with atomic_files.draft_of(_waiting()) as draft:
        draft.write_text(key)
        atomic_files.match_owner(draft, like=settings.DATA_DIR)
        atomic_files.publish(draft, _waiting())
    settings.SECRET_KEY = key  # the restored rows are signed with it, and the old one may be lost
    try:
        yield
    finally:
        finish_replacing()


def finish_replacing() -> None:
    """Before anything reads the key. The caller holds the set-up lock."""
    if not _waiting().exists():
        return
    noted = ""
    if connection.vendor == "postgresql":
        noted = _noted()
    elif (file := Path(connection.settings_dict["NAME"])).exists() and file.stat().st_size:
        with suppress(DatabaseError):  # the old one, which was damaged
            noted = _noted()
        connection.close()
    if noted == _digest(_waiting().read_text()):
        atomic_files.publish(_waiting(), settings.DATA_DIR / data_dir.KEY_FILE)
    else:
        _waiting().unlink()


def _waiting() -> Path:
    return Path(settings.DATA_DIR, f"{data_dir.KEY_FILE}.restored")


def _digest(key: str) -> str:
    return hashlib.sha256(f"secret key {key}".encode()).hexdigest()


def _noted() -> str:
    if Installation._meta.db_table not in connection.introspection.table_names():
        return ""
    return Installation.objects.values_list("key_digest", flat=True).first() or ""


def _has_only_foreign_sessions() -> bool:
    """For a club that has noted no key yet, as one from 1.0.0 that awaits its upgrade."""
    if Session._meta.db_table not in connection.introspection.table_names():
        return False
    latest = list(Session.objects.order_by("-expire_date")[:SESSIONS_TRIED])
    return bool(latest) and all(decode_session(each) is None for each in latest)


def decode_session(session: Session) -> dict[str, object] | None:
    """None if it was signed with another key."""
    try:
        return dict(signing.loads(session.session_data, salt=SessionStore().key_salt))
    except signing.BadSignature:
        return None
