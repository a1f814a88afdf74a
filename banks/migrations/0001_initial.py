import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("mint", "Mint"),
                            ("wallet", "Wallet"),
                            ("pool", "Prize pool"),
                            ("stack", "Stack"),
                            ("bank", "Bank"),
                        ],
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        choices=[("club", "Club chips"), ("table", "Table chips")],
                        max_length=16,
                        verbose_name="kind of chips",
                    ),
                ),
                ("balance", models.BigIntegerField(default=0, verbose_name="balance")),
            ],
            options={
                "verbose_name": "account",
                "verbose_name_plural": "accounts",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("balance__gte", 0), ("kind", "mint"), _connector="OR"),
                        name="only_a_mint_goes_negative",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("currency", "club"),
                            models.Q(("kind__in", ["wallet", "pool"]), _negated=True),
                            _connector="OR",
                        ),
                        name="wallets_and_pools_hold_club_chips",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "mint")),
                        fields=("currency",),
                        name="one_mint_per_currency",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100, unique=True, verbose_name="key")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("welcome", "Welcome chips"),
                            ("grant", "Given by the club"),
                            ("deduction", "Taken by the club"),
                            ("daily", "Daily top-up"),
                            ("buy_in", "Buy-in"),
                            ("top_up", "Stack topped up"),
                            ("refund", "Refund"),
                            ("prize", "Prize"),
                            ("correction", "Prize corrected"),
                            ("stacks", "Stacks handed out"),
                            ("ante", "Ante"),
                            ("share", "Share of a carried bank"),
                            ("payout", "Bank won"),
                            ("penalty", "Penalty for changing trump"),
                            ("split", "Closing split"),
                            ("reset", "Reset for the next deal"),
                            ("handover", "Stack handed to a substitute"),
                            ("cash_out", "Stack returned"),
                        ],
                        max_length=16,
                        verbose_name="reason",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
            ],
            options={
                "verbose_name": "posting",
                "verbose_name_plural": "postings",
                "indexes": [
                    models.Index(
                        condition=models.Q(
                            ("reason", "welcome"),
                            ("reason", "grant"),
                            ("reason", "deduction"),
                            ("reason", "daily"),
                            ("reason", "buy_in"),
                            ("reason", "top_up"),
                            ("reason", "refund"),
                            ("reason", "prize"),
                            ("reason", "correction"),
                            ("reason", "stacks"),
                            ("reason", "share"),
                            ("reason", "penalty"),
                            ("reason", "split"),
                            ("reason", "reset"),
                            ("reason", "handover"),
                            ("reason", "cash_out"),
                            _connector="OR",
                        ),
                        fields=["reason", "id"],
                        name="postings_by_reason",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="chips")),
                ("source_balance", models.BigIntegerField()),
                ("destination_balance", models.BigIntegerField()),
                (
                    "destination",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="banks.account",
                        verbose_name="to",
                    ),
                ),
                (
                    "posting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="banks.posting",
                        verbose_name="posting",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="banks.account",
                        verbose_name="from",
                    ),
                ),
            ],
            options={
                "verbose_name": "transfer",
                "verbose_name_plural": "transfers",
                "indexes": [
                    models.Index(fields=["source", "id"], name="transfers_from"),
                    models.Index(fields=["destination", "id"], name="transfers_to"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("amount__gt", 0)), name="transfers_are_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("source", models.F("destination")), _negated=True),
                        name="transfers_go_somewhere",
                    ),
                ],
            },
        ),
    ]
