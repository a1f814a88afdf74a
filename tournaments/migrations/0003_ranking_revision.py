from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_the_places_of_those_that_have_ended(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(editor.connection.alias)
    tournaments.exclude(ended_at=None).update(ranking_revision=1)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_backdated_tournaments")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="ranking_revision",
            field=models.PositiveSmallIntegerField(default=2, editable=False),
        ),
        migrations.RunPython(keep_the_places_of_those_that_have_ended, migrations.RunPython.noop),
    ]
