"""Works with the tables as a given set of migrations left them, whatever today's models say.

A backup names its migrations, so a released migration must never be edited, renamed, deleted or
squashed.
"""

from collections.abc import Collection
from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from gorbclub.ops.backups.archive import Migration


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Collection[Migration]) -> str:
    """Name the migrations that this release lacks, or return an empty string."""
    known = MigrationLoader(None).disk_migrations
    lacking = [f"{app}.{name}" for app, name in migrations if (app, name) not in known]
    return ", ".join(lacking[:3] + ["…"] * (len(lacking) > 3))


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Return the historical models by table. Their managers hide no rows, and send no signals."""
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    tables = {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}
    return dict(sorted(tables.items()))


def migrate_to(migrations: Collection[Migration]) -> None:
    """Apply these migrations to an empty database, without sending `post_migrate`."""
    executor = MigrationExecutor(connection, _check_deferred_constraints)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(list(migrations), wanted)


def migrate_to_latest() -> None:
    """Do what `migrate` does, except for `pre_migrate`, which would take a backup."""
    executor = MigrationExecutor(connection, _check_deferred_constraints)
    latest = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(latest)
    state = executor.migrate(latest, plan)
    state.clear_delayed_apps_cache()
    emit_post_migrate_signal(0, False, connection.alias, apps=state.apps, plan=plan)


def _check_deferred_constraints(event: str, *_: Any) -> None:
    # On PostgreSQL a restore is one transaction, and a table with pending checks cannot be altered.
    if event == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
