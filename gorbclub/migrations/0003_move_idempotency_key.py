"""Hands the IdempotencyKey model over to the accounts app. Its table does not change."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("gorbclub", "0002_backups"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name="IdempotencyKey")]
        ),
    ]
