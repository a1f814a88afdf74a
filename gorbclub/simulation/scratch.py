"""The throwaway database, which is in memory."""

import sqlite3
from collections.abc import Callable

from django.core.management import call_command
from django.db import connection


def prepare() -> Callable[[], None]:
    """Make its tables, and return what empties them again for another run."""
    call_command("migrate", interactive=False, verbosity=0)
    empty = sqlite3.connect(":memory:")
    connection.connection.backup(empty)
    return lambda: empty.backup(connection.connection)
