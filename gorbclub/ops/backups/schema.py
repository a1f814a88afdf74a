"""The tables as some set of migrations left them, whatever today's models say."""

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
    """Names those that this release lacks, if any."""
    known = MigrationLoader(None).disk_migrations
    lacking = [f"{app}.{name}" for app, name in migrations if (app, name) not in known]
    return ", ".join(lacking[:3] + ["…"] * (len(lacking) > 3))


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """By table. They have plain managers, which hide no row, and no signals."""
    history = _history()
    apps = history.project_state([each for each in migrations if each in history.graph]).apps
    models = apps.get_models(include_auto_created=True)
    tables = {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}
    return dict(sorted(tables.items()))


def migrate_to(migrations: Collection[Migration]) -> None:
    """From an empty database. No triggers, content types or permissions are added yet."""
    executor = MigrationExecutor(connection, _settle)
    executor.loader = _history()
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(list(migrations), wanted)


def migrate_to_latest() -> None:
    """As `migrate` does, but for the backup that it takes first."""
    executor = MigrationExecutor(connection, _settle)
    latest = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(latest)
    state = executor.migrate(latest, plan)
    state.clear_delayed_apps_cache()
    emit_post_migrate_signal(0, False, connection.alias, apps=state.apps, plan=plan)


def _history() -> MigrationLoader:
    """The migrations one by one, with no squash: a backup may be from halfway through one."""
    loader = MigrationLoader(None, replace_migrations=False)
    for key, squash in loader.replacements.items():
        loader.graph.remove_replacement_node(key, squash.replaces)
    return loader


def _settle(event: str, *_: Any) -> None:
    # On PostgreSQL all this is one transaction, and a table with checks pending cannot be altered.
    if event == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
