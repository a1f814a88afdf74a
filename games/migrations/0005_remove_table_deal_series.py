from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_table_mints"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="table",
            name="deal_series",
        ),
    ]
