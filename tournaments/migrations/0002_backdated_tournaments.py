from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="is_backdated",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
