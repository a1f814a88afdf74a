"""Whether PostgreSQL and Redis can serve this club, asked before anything depends on them."""

import socket
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.crypto import salted_hmac
from redis import Redis, RedisError
from redis import exceptions as redis_errors

from gorbclub.config import environment
from gorbclub.ops.logs import redaction

TIMEOUT_SECONDS = 5
_OWNER = "gorbclub:owner"


def check_connection() -> None:
    if connection.vendor == "postgresql":
        _ask("SELECT 1")


def check_postgresql(*, will_migrate: bool) -> None:
    if connection.vendor != "postgresql":
        return
    [(encoding, version, read_only, may_create)] = _ask(
        "SELECT current_setting('server_encoding'), current_setting('server_version_num')::int,"
        " current_setting('transaction_read_only'), has_schema_privilege(current_schema, 'CREATE')"
    )
    oldest = (connection.features.minimum_database_version or (0,))[0]
    if version // 10_000 < oldest:
        raise ImproperlyConfigured(f"This PostgreSQL is too old. Use version {oldest} or later.")
    if encoding != "UTF8":
        raise ImproperlyConfigured(
            f"The database is in {encoding}, and members' names need UTF-8. Make it with"
            " `createdb --encoding=UTF8 --locale=C --template=template0`."
        )
    if read_only == "on":
        raise ImproperlyConfigured(
            "The database is read-only. GORB_DATABASE_URL must name the primary, not a replica."
        )
    if will_migrate and not may_create:
        raise ImproperlyConfigured(
            "The user in GORB_DATABASE_URL may not create tables. Make it the database's owner:"
            " `ALTER DATABASE name OWNER TO user`."
        )


def check_other_processes() -> None:
    """Processes on one database must share a key and a Redis.

    Each names its connections after both, and reads the others' names. So nothing is stored, and
    either can be changed by stopping them all.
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
    """For a command that stores the secret key, signs with it or reads sessions."""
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
    """Two clubs in one Redis database would take each other's tasks and see each other's cards."""
    # When its first table was made tells a database from others, by whatever address it is reached.
    born = MigrationRecorder(connection).migration_qs.earliest("pk").applied
    name = connection.settings_dict["NAME"] if connection.vendor == "postgresql" else "sqlite"
    ours = f"{name} {born.timestamp()}"
    timeouts: dict[str, Any] = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
    }
    try:
        with Redis.from_url(settings.REDIS_URL, decode_responses=True, **timeouts) as redis:
            _, owner = redis.pipeline().set(_OWNER, ours, nx=True).get(_OWNER).execute()
    except (RedisError, TypeError, ValueError) as error:  # the last two for an unknown ?option
        is_away = type(error) in (redis_errors.ConnectionError, redis_errors.TimeoutError)
        remedy = "Start it, or mend GORB_REDIS_URL." if is_away else "Mend GORB_REDIS_URL."
        raise ImproperlyConfigured(f"Cannot use Redis: {_said(error)}. {remedy}") from None
    if owner != ours:
        raise ImproperlyConfigured(
            "Another club uses this Redis database. End GORB_REDIS_URL in another number, such as"
            " /1. If this is the same club in a new database, empty the Redis one with FLUSHDB:"
            " nothing in it needs keeping."
        )


def _other_processes() -> list[list[str]]:
    """The key and the channel layer of each, as `check_other_processes` named them."""
    names = _ask(
        "SELECT DISTINCT application_name FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name LIKE 'gorbclub % %'"
    )
    return [name.split(" ", 2)[1:] for (name,) in names]


def _ask(query: str) -> list[Any]:
    """Not through the pool, which tries for half a minute and then does not say what was wrong."""
    import psycopg  # only there with the `scale` extra

    parameters = {"connect_timeout": TIMEOUT_SECONDS, **connection.get_connection_params()}
    try:
        with psycopg.connect(**parameters) as direct:
            return direct.execute(query).fetchall()
    except psycopg.Error as error:
        remedy = "Start it, or mend GORB_DATABASE_URL."
        if not isinstance(error, psycopg.errors.ConnectionTimeout) and _is_running(parameters):
            remedy = (
                "It is running, so create the database and its user as in docs/hosts/hosting.md,"
                " or mend the name, user or password in GORB_DATABASE_URL."
            )
        raise ImproperlyConfigured(f"Cannot use PostgreSQL: {_said(error)}. {remedy}") from None


def _is_running(parameters: dict[str, Any]) -> bool:
    """As `pg_isready` asks. A refused connection has no error code, and its text is translated."""
    from psycopg import conninfo, pq

    where = {name: parameters.get(name) for name in ("host", "port", "dbname", "user")}
    address = conninfo.make_conninfo("", connect_timeout=TIMEOUT_SECONDS, **where)
    return pq.PGconn.ping(address.encode()) == pq.Ping.OK


def _said(error: Exception) -> str:
    return redaction.redacted(str(error).partition("\n")[0]).rstrip(".")


def _digest(text: str) -> str:
    return salted_hmac("engines", text, algorithm="sha256").hexdigest()[:12]
