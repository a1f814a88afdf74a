from django.db import migrations, models

import accounts.models.members


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_renaming")]

    operations = [
        # Empty for those who are members already, so that the links they hold go on working.
        migrations.AddField(
            model_name="member",
            name="link_salt",
            field=models.CharField(blank=True, default="", editable=False, max_length=22),
        ),
        migrations.AlterField(
            model_name="member",
            name="link_salt",
            field=models.CharField(
                blank=True,
                default=accounts.models.members.new_link_salt,
                editable=False,
                max_length=22,
            ),
        ),
    ]
