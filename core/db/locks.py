"""How long PostgreSQL waits for a row that another transaction holds. SQLite has no row locks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, InterfaceError, OperationalError, connection

SHORT_TIMEOUT = 0.02
"""For a thread that serves every table, and will come back to the one that is held."""

_LOCK_NOT_AVAILABLE = "55P03"


def is_timeout(error: BaseException | None) -> bool:
    """The database is well, and the transaction has stored nothing."""
    return (
        isinstance(error, OperationalError)
        and getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE
    )


def is_outage(error: BaseException | None) -> bool:
    """The database is down, restarting or full. A lock that timed out is the same class."""
    return isinstance(error, OperationalError | InterfaceError) and not is_timeout(error)


def set_timeout(seconds: float) -> None:
    """Call `reset_timeouts` before the connection goes back to the pool."""
    _execute(f"SET lock_timeout = {round(seconds * 1000)}")


def remove_timeouts(**_signal: object) -> None:
    """For a migration, which has to outwait a backup or a `verify`."""
    _execute("SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0")


def reset_timeouts(**_signal: object) -> None:
    if connection.connection is not None:
        with suppress(Error):  # the pool discards a broken connection
            _execute("RESET lock_timeout; RESET idle_in_transaction_session_timeout")


def allow_long_transaction() -> None:
    """Until it ends, this one may wait for a lock, a slow disk or a pipe for any length of time."""
    _execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")


@contextmanager
def timeout(seconds: float) -> Iterator[None]:
    """Leaving it restores the usual timeout, so it does not nest."""
    set_timeout(seconds)
    try:
        yield
    finally:
        reset_timeouts()


def _execute(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement)
