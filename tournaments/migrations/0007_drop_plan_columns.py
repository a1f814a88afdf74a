from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_move_plans")]

    operations = [
        migrations.RemoveField("tournament", "old_plan"),
        migrations.RemoveField("round", "old_plan"),
        migrations.RemoveField("round", "old_drawn_from"),
    ]
