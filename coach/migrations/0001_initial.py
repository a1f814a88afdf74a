import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("is_counted", models.BooleanField(default=False)),
                ("asked_at", models.DateTimeField()),
                ("rank", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("finished_at", models.DateTimeField(null=True)),
                ("total", models.PositiveSmallIntegerField()),
                ("judged", models.JSONField(default=list)),
                ("result", models.FloatField(default=0)),
                ("cards", models.FloatField(default=0)),
                ("given_up", models.FloatField(default=0)),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="games.hand",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=[
                            "player",
                            "hand",
                            "is_counted",
                            "finished_at",
                            "result",
                            "cards",
                            "given_up",
                        ],
                        name="luck_and_skill",
                    ),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["player", "due_at"],
                        name="reviews_to_do",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("hand", "player"), name="one_review_per_player")
                ],
            },
        ),
    ]
