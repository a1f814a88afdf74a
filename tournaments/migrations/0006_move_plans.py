"""Apart from the changes to the schema, which PostgreSQL refuses while row checks are pending."""

import hashlib
import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_plans(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    plans, rounds, tournaments = (
        apps.get_model("tournaments", name)._base_manager.using(editor.connection.alias)
        for name in ("Plan", "Round", "Tournament")
    )
    for rows in (rounds, tournaments):
        for pk in list(rows.filter(old_plan__isnull=False).values_list("pk", flat=True)):
            if (content := rows.values_list("old_plan", flat=True).get(pk=pk)) is not None:
                rows.filter(pk=pk).update(plan=plans.create(content=content))
    for pk, basis in list(rounds.filter(status="held").values_list("pk", "old_drawn_from")):
        text = json.dumps([basis["entries"], basis["rulings"]])
        rounds.filter(pk=pk).update(drawn_from=hashlib.sha256(text.encode()).hexdigest())


def move_plans_back(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A held round then counts as out of date, and is drawn again."""
    for name in ("Round", "Tournament"):
        rows = apps.get_model("tournaments", name)._base_manager.using(editor.connection.alias)
        for pk, content in list(rows.exclude(plan=None).values_list("pk", "plan__content")):
            rows.filter(pk=pk).update(old_plan=content)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_plans")]

    operations = [migrations.RunPython(move_plans, move_plans_back)]
