from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def keep_the_shared_mint(apps: Any, _schema_editor: Any) -> None:
    """Tables in play give their chips back to the mint that they came from."""
    mints = apps.get_model("banks", "Account").objects.filter(kind="mint", currency="table")
    in_play = apps.get_model("games", "Table").objects.filter(closed_at=None)
    in_play.exclude(kind="casual").update(mint=mints.first())


class Migration(migrations.Migration):
    dependencies = [
        ("banks", "0002_table_mints"),
        ("games", "0003_restores"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="mint",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="banks.account",
            ),
        ),
        migrations.RunPython(keep_the_shared_mint, migrations.RunPython.noop),
    ]
