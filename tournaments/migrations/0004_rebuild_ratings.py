from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def ask_for_a_rebuild(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Those stored so far came from whichever OpenSkill was installed, and some mishandled ties."""
    lists = apps.get_model("tournaments", "RatingList").objects.using(editor.connection.alias)
    lists.update(needs_rebuild=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_ranking_revision")]

    operations = [
        migrations.AddField(
            model_name="ratinglist",
            name="needs_rebuild",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(ask_for_a_rebuild, migrations.RunPython.noop),
    ]
