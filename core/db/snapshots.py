"""Reads the database as it is at one instant, for backups and `verify`."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from core.db import locks


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same instant, and no move has to wait for them."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            locks.allow_long_transaction()
            yield
        return
    # `atomic` would begin IMMEDIATE, which takes SQLite's one write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
