"""Keeps a database together with its secret key. The database stores the key's digest."""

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
    """Record the key that the club is started or restored with as its key from now on."""
    digest = _digest(key or str(settings.SECRET_KEY))
    if _recorded_digest() != digest:
        Installation.objects.update_or_create(pk=1, defaults={"key_digest": digest})


def check() -> None:
    """Refuse a key that is not the club's. A backup with it would sign everybody out."""
    backend_checks.check_key()
    recorded, ours = _recorded_digest(), _digest(str(settings.SECRET_KEY))
    is_wrong = recorded != ours if recorded else _has_only_foreign_sessions()
    if is_wrong:
        raise ImproperlyConfigured(
            "This club last ran with a different secret key from this command's. Give the command"
            " the club's GORB_SECRET_KEY or, if it has none, its GORB_DATA_DIR, which here is"
            f" {settings.DATA_DIR}. If you have changed the key, start the club with it first."
        )


def configured() -> str:
    """Return the key from the environment or the data directory, without making one."""
    return environment.text("GORB_SECRET_KEY") or data_dir.stored_key(settings.DATA_DIR)


def last_used() -> str:
    """Return the configured key if the club last ran with it, and otherwise an empty string."""
    key = configured()
    return key if _recorded_digest() == _digest(key) else ""


@contextmanager
def replacing(key: str) -> Iterator[None]:
    """Replace the key if, and only if, the enclosed code replaces the database.

    The new database must `record` its key. The key is written to disk first, so that
    `finish_replacing` can complete the job after a power cut.
    """
    with atomic_files.draft_of(_pending_key_file()) as draft:
        draft.write_text(key)
        atomic_files.match_owner(draft, like=settings.DATA_DIR)
        atomic_files.publish(draft, _pending_key_file())
    settings.SECRET_KEY = key  # the restored rows are signed with it, and the old one may be lost
    try:
        yield
    finally:
        finish_replacing()


def finish_replacing() -> None:
    """Install the pending key if the database has recorded it, and otherwise discard it.

    Call this with the set-up lock held, before anything reads the key.
    """
    if not _pending_key_file().exists():
        return
    recorded = ""
    if connection.vendor == "postgresql":
        recorded = _recorded_digest()
    elif (file := Path(connection.settings_dict["NAME"])).exists() and file.stat().st_size:
        with suppress(DatabaseError):  # the old database may be damaged
            recorded = _recorded_digest()
        connection.close()
    if recorded == _digest(_pending_key_file().read_text()):
        atomic_files.publish(_pending_key_file(), settings.DATA_DIR / data_dir.KEY_FILE)
    else:
        _pending_key_file().unlink()


def _pending_key_file() -> Path:
    return Path(settings.DATA_DIR, f"{data_dir.KEY_FILE}.restored")


def _digest(key: str) -> str:
    return hashlib.sha256(f"secret key {key}".encode()).hexdigest()


def _recorded_digest() -> str:
    if Installation._meta.db_table not in connection.introspection.table_names():
        return ""
    return Installation.objects.values_list("key_digest", flat=True).first() or ""


def _has_only_foreign_sessions() -> bool:
    """Whether recent sessions were all signed with another key. 1.0.0 recorded no digest."""
    if Session._meta.db_table not in connection.introspection.table_names():
        return False
    latest = list(Session.objects.order_by("-expire_date")[:SESSIONS_TRIED])
    return bool(latest) and all(decode_session(each) is None for each in latest)


def decode_session(session: Session) -> dict[str, object] | None:
    """Return a session's data, or None if it was signed with another key."""
    try:
        return dict(signing.loads(session.session_data, salt=SessionStore().key_salt))
    except signing.BadSignature:
        return None
