"""Database triggers that make the ledger's history append-only."""

from django.db import connection

from banks.models import Posting, Transfer

_MESSAGE = "the ledger is append-only"


def install(**_signal: object) -> None:
    """Create the triggers that are missing. It runs after every `migrate`."""
    tables = connection.introspection.table_names()
    absent = missing()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION banks_refuse() RETURNS trigger LANGUAGE plpgsql AS $$"
                f" BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_MESSAGE}'; END $$"
            )
            body = "EXECUTE FUNCTION banks_refuse()"
        else:
            body = f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"
        for name, (table, event) in _wanted().items():
            if name in absent and table in tables:
                cursor.execute(f"CREATE TRIGGER {name} BEFORE {event} ON {table} {body}")


def missing() -> list[str]:
    """The names of the required triggers that are absent or disabled."""
    if connection.vendor == "postgresql":
        query = "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'"
    else:
        query = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    with connection.cursor() as cursor:
        cursor.execute(query)
        present = {name for (name,) in cursor.fetchall()}
    return [name for name in _wanted() if name not in present]


def _wanted() -> dict[str, tuple[str, str]]:
    """The table and the event of each trigger, by name."""
    events = ["UPDATE", "DELETE"] + ["TRUNCATE"] * (connection.vendor == "postgresql")
    return {
        f"{table}_no_{event.lower()}": (table, event)
        for table in (Posting._meta.db_table, Transfer._meta.db_table)
        for event in events
    }
