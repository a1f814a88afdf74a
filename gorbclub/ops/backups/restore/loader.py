"""Loads a backup into an empty database."""

from itertools import islice
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, connection, transaction

from gorbclub.ops.backups import archive, rows, schema
from gorbclub.ops.terminal import with_progress


def load_backup(path: Path) -> None:
    """Create the tables as the backup had them, load its rows, and migrate to this release."""
    with archive.read(path) as (header, stored):
        models = schema.models_at(header.migrations)
        wanted = {table: set(rows.fields_of(model)) for table, model in models.items()}
        found = {section.table: set(section.columns) for section in header.sections}
        if odd := sorted(t for t in wanted.keys() | found.keys() if wanted.get(t) != found.get(t)):
            raise CommandError(
                f"{path} is from a build of gorbclub whose table {odd[0]} differs from this one's."
                " Restore it with the build that made it."
            )
        schema.migrate_to(header.migrations)
        remaining = iter(with_progress(stored, "Restoring", header.rows))
        with transaction.atomic():
            # Rows that a migration added are in the backup too.
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
            for section in header.sections:
                try:
                    rows.load(models[section.table], section, islice(remaining, section.rows))
                except (OverflowError, TypeError, ValidationError, ValueError) as error:
                    message = f"{path} is damaged: {section.table} has a bad row ({error})."
                    raise CommandError(message) from None
                except DataError as error:  # SQLite is laxer about lengths, ranges and NULs
                    message = f"This database cannot hold a row of {section.table}: {error}"
                    raise CommandError(message) from None
            next(remaining, None)  # reading to the end verifies the checksum
            connection.check_constraints()
    schema.migrate_to_latest()
