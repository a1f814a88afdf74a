from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("banks", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="account",
            name="one_mint_per_currency",
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                condition=models.Q(("currency", "club"), ("kind", "mint")),
                fields=("currency",),
                name="one_club_mint",
            ),
        ),
    ]
