"""What a simulation raises."""

from django.db import OperationalError


class InvariantError(BaseException):
    """A promise. Not an Exception, which the sweep or a commit hook would log and forget."""


class CrashError(BaseException):
    """Like `kill -9`, it gives no `except Exception` a say."""


class InjectedError(Exception):
    """The only errors that a service may end in."""


class InjectedOutageError(InjectedError, OperationalError):
    pass


class InjectedBugError(InjectedError):
    """One step's own fault, with the database well."""
