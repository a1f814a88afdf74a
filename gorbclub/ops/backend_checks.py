"""Checks that PostgreSQL and Redis can serve this club, before anything depends on them."""

import socket
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.crypto import salted_hmac
from redis import Redis, RedisError

from gorbclub.config import environment
from gorbclub.ops import redaction

CONNECT_TIMEOUT = 5
_OWNER = "gorbclub:owner"


def check_connection() -> None:
    if connection.vendor == "postgresql":
        _query("SELECT 1")


def check_postgresql(*, will_migrate: bool) -> None:
    if connection.vendor != "postgresql":
        return
    [(encoding, read_only, may_create)] = _query(
        "SELECT current_setting('server_encoding'), current_setting('transaction_read_only'),"
        " has_schema_privilege(current_schema, 'CREATE')"
    )
    if encoding != "UTF8":
        raise ImproperlyConfigured(
            f"The database is in {encoding}, and members' names need UTF-8. Make it with"
            " `createdb --encoding=UTF8 --locale=C --template=template0`."
        )
    if read_only == "on" or (will_migrate and not may_create):
        raise ImproperlyConfigured(
            "GORB_DATABASE_URL must name a database that is not read-only, and a user who owns it."
        )


def check_other_processes() -> None:
    """Refuse to start unless every process on this database has the same key and Redis.

    Each process names its connections after both, and reads the others' names. Nothing is stored,
    so either can be changed by stopping them all. Only Redis's database number is compared, so this
    misses processes that use the same number on two Redis servers.
    """
    if connection.vendor != "postgresql":
        return
    key = _digest("key")
    if settings.REDIS_URL:
        layer = f"redis-{environment.redis_number(settings.REDIS_URL)}"
    else:
        layer = f"alone-{_digest(f'{socket.gethostname()} {settings.DATA_DIR}')}"
    connection.settings_dict["OPTIONS"]["application_name"] = f"gorbclub {key} {layer}"
    for their_key, their_layer in _other_processes():
        if their_key != key:
            raise ImproperlyConfigured(
                "Another process is using this database with a different secret key, so members"
                " would be signed out at random. Give every process the same GORB_SECRET_KEY."
                " To change the key, stop them all first."
            )
        if their_layer != layer:
            raise ImproperlyConfigured(
                "Another process is using this database, and the two could not hear each other."
                " Give every process the same GORB_REDIS_URL, or stop the other."
            )


def check_key() -> None:
    """Refuse a key other than the running club's, in a command that stores it or signs with it."""
    if connection.vendor != "postgresql":
        return
    if any(key != _digest("key") for key, _layer in _other_processes()):
        raise ImproperlyConfigured(
            "The club on this database is running with a different secret key from this command's."
            f" Give the command the club's GORB_SECRET_KEY or, if it has none, its GORB_DATA_DIR,"
            f" which here is {settings.DATA_DIR}."
        )


def has_other_processes() -> bool:
    """Whether a server or a worker, on any machine, is using this PostgreSQL."""
    return connection.vendor == "postgresql" and bool(_other_processes())


def check_redis() -> None:
    """Claim the Redis database, or two clubs could take each other's tasks and see their cards."""
    # The time of its first migration identifies a database, by whatever address it is reached.
    created_at = MigrationRecorder(connection).migration_qs.earliest("pk").applied
    name = connection.settings_dict["NAME"] if connection.vendor == "postgresql" else "sqlite"
    ours = f"{name} {created_at.timestamp()}"
    timeouts: dict[str, Any] = {
        "socket_timeout": CONNECT_TIMEOUT,
        "socket_connect_timeout": CONNECT_TIMEOUT,
    }
    try:
        with Redis.from_url(settings.REDIS_URL, decode_responses=True, **timeouts) as redis:
            _, owner = redis.pipeline().set(_OWNER, ours, nx=True).get(_OWNER).execute()
    except (RedisError, TypeError, ValueError) as error:  # the last two for an unknown ?option
        raise ImproperlyConfigured(
            f"Cannot use Redis: {_describe(error)}. Check GORB_REDIS_URL."
        ) from None
    if owner != ours:
        raise ImproperlyConfigured(
            "Another club uses this Redis database. End GORB_REDIS_URL in another number, such as"
            " /1. If this is the same club in a new database, empty the Redis one with FLUSHDB:"
            " nothing in it needs keeping."
        )


def _other_processes() -> list[list[str]]:
    """Return each process's key digest and channel layer, from its connections' name."""
    names = _query(
        "SELECT DISTINCT application_name FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name LIKE 'gorbclub % %'"
    )
    return [name.split(" ", 2)[1:] for (name,) in names]


def _query(query: str) -> list[Any]:
    """Query directly. The pool would retry for half a minute, and then not say what was wrong."""
    import psycopg  # only there with the `scale` extra

    parameters = {"connect_timeout": CONNECT_TIMEOUT, **connection.get_connection_params()}
    try:
        with psycopg.connect(**parameters) as direct:
            return direct.execute(query).fetchall()
    except psycopg.Error as error:
        raise ImproperlyConfigured(
            f"Cannot use PostgreSQL: {_describe(error)}. Check GORB_DATABASE_URL."
        ) from None


def _describe(error: Exception) -> str:
    return redaction.redacted(str(error).partition("\n")[0]).rstrip(".")


def _digest(text: str) -> str:
    return salted_hmac("engines", text, algorithm="sha256").hexdigest()[:12]
