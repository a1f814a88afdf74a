from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_idempotency_key"),
    ]

    operations = [
        migrations.AlterField(
            model_name="accountemail",
            name="letter",
            field=models.CharField(
                choices=[
                    ("none", "None"),
                    ("pending", "Pending"),
                    ("sent", "Sent"),
                    ("dropped", "Dropped"),
                    ("failed", "Failed"),
                ],
                db_column="letter",
                default="none",
                max_length=8,
            ),
        ),
        migrations.RenameField(
            model_name="accountemail",
            old_name="letter",
            new_name="email_status",
        ),
        migrations.AlterField(
            model_name="notice",
            name="letter",
            field=models.CharField(
                choices=[
                    ("none", "None"),
                    ("pending", "Pending"),
                    ("sent", "Sent"),
                    ("dropped", "Dropped"),
                    ("failed", "Failed"),
                ],
                db_column="letter",
                default="none",
                max_length=8,
            ),
        ),
        migrations.RenameField(
            model_name="notice",
            old_name="letter",
            new_name="email_status",
        ),
    ]
