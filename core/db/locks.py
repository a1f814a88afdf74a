"""Timeouts for PostgreSQL's row locks. On SQLite, which has none, setting one does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, InterfaceError, OperationalError, connection

SHORT_TIMEOUT = 0.02
"""In seconds. It suits a thread that serves every table and can retry a locked one later."""

_LOCK_NOT_AVAILABLE = "55P03"


def is_timeout(error: BaseException | None) -> bool:
    """Whether a wait for a lock timed out. The database is healthy, and nothing was stored."""
    return (
        isinstance(error, OperationalError)
        and getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE
    )


def is_outage(error: BaseException | None) -> bool:
    """Whether the database is down, restarting or full."""
    return isinstance(error, OperationalError | InterfaceError) and not is_timeout(error)


def set_timeout(seconds: float) -> None:
    """Set the connection's lock timeout. Call `reset_timeouts` before it returns to the pool."""
    _execute(f"SET lock_timeout = {round(seconds * 1000)}")


def remove_timeouts(**_signal: object) -> None:
    """Let a migration wait for as long as a backup or a `verify` holds its locks."""
    _execute("SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0")


def reset_timeouts(**_signal: object) -> None:
    """Restore the timeouts from the settings."""
    if connection.connection is not None:
        with suppress(Error):  # the pool discards a broken connection
            _execute("RESET lock_timeout; RESET idle_in_transaction_session_timeout")


def allow_long_transaction() -> None:
    """Let the current transaction wait for a lock, a slow disk or a pipe without any timeout."""
    _execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")


@contextmanager
def timeout(seconds: float) -> Iterator[None]:
    """Use another lock timeout within the block. Leaving restores the default, so do not nest."""
    set_timeout(seconds)
    try:
        yield
    finally:
        reset_timeouts()


def _execute(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement)
