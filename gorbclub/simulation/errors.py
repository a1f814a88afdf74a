"""What a simulation raises."""

from django.db import OperationalError


class Broken(BaseException):
    """A promise. Not an Exception, which the sweep or a commit hook would log and forget."""


class Crash(BaseException):
    """Like `kill -9`, it gives no `except Exception` a say."""


class Injected(Exception):
    """The only errors that a service may end in."""


class Outage(Injected, OperationalError):
    pass


class Bug(Injected):
    """One step's own fault, with the database well."""
