import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_rebuild_ratings")]

    operations = [
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.JSONField()),
            ],
        ),
        migrations.RenameField("tournament", "plan", "old_plan"),
        migrations.RenameField("round", "plan", "old_plan"),
        migrations.RenameField("round", "drawn_from", "old_drawn_from"),
        migrations.AddField(
            model_name="tournament",
            name="plan",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tournaments.plan",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="plan",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tournaments.plan",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="drawn_from",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
