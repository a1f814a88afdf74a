"""The errors that a simulation injects, and the one that it reports."""

from django.db import OperationalError


class InvariantError(BaseException):
    """An invariant does not hold. The sweep and commit hooks would swallow a plain `Exception`."""


class CrashError(BaseException):
    """A process is killed. As with `kill -9`, no `except Exception` gets to handle it."""


class InjectedError(Exception):
    """An error that the simulation raised on purpose. Any other error in a service is a failure."""


class InjectedOutageError(InjectedError, OperationalError):
    """A statement or a commit fails, as when the database is down."""


class InjectedBugError(InjectedError):
    """One step of a batch fails, while the database is working."""
