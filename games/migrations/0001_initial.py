import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("banks", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Commitment",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("secret", models.CharField(max_length=64)),
                ("deals", models.PositiveSmallIntegerField()),
                ("mix", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="WebProcess",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=320, unique=True)),
                ("served_until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "turn_seconds",
                    models.PositiveSmallIntegerField(
                        default=15,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="seconds per turn",
                    ),
                ),
                (
                    "time_bank_seconds",
                    models.PositiveSmallIntegerField(
                        default=60,
                        help_text="Spare time for a whole round, spent when a turn runs over.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="time bank, seconds",
                    ),
                ),
                (
                    "trick_pause_ms",
                    models.PositiveIntegerField(
                        default=1500,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="pause after a trick, ms",
                    ),
                ),
                (
                    "hand_pause_ms",
                    models.PositiveIntegerField(
                        default=5000,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(60000),
                        ],
                        verbose_name="pause between hands, ms",
                    ),
                ),
                (
                    "bot_pause_ms",
                    models.PositiveIntegerField(
                        default=800,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="pause before a bot's move, ms",
                    ),
                ),
                (
                    "drop_pause_seconds",
                    models.PositiveSmallIntegerField(
                        default=300,
                        help_text="When everybody at a table drops, its clocks stop for this long in all.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(300),
                        ],
                        verbose_name="wait for a lost network, seconds",
                    ),
                ),
                (
                    "arrival_seconds",
                    models.PositiveSmallIntegerField(
                        default=120,
                        help_text="The first deal comes as soon as everybody is at the table, or after this.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(120),
                        ],
                        verbose_name="wait for players to arrive, seconds",
                    ),
                ),
                (
                    "time_cap_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="After this, turns last 5 seconds, with no time bank. No hand is cut.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="time cap for a round, minutes",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("match", "Match"),
                            ("casual", "Casual"),
                            ("practice", "Practice"),
                        ],
                        default="match",
                        max_length=16,
                    ),
                ),
                ("is_listed", models.BooleanField(default=True)),
                (
                    "code",
                    models.CharField(
                        default=games.models.tables.new_code, max_length=10, unique=True
                    ),
                ),
                ("chairs", models.PositiveSmallIntegerField()),
                ("ante", models.PositiveIntegerField()),
                ("buy_in", models.PositiveIntegerField(default=0)),
                ("rotations", models.PositiveSmallIntegerField(null=True)),
                ("deal_series", models.CharField(blank=True, max_length=64)),
                ("plays_extra_hands", models.BooleanField(default=True)),
                ("reset_stack", models.PositiveIntegerField(null=True)),
                ("keeps_in_step", models.BooleanField(default=False)),
                ("shown_up_to", models.PositiveIntegerField(null=True)),
                ("programs_allowed", models.BooleanField(default=True)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(db_index=True, null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("turn_version", models.PositiveIntegerField(default=1)),
                ("turn_started_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("awaits_expert", models.BooleanField(default=False)),
                ("idle_since", models.DateTimeField(null=True)),
                ("deserted_at", models.DateTimeField(null=True)),
                ("deserted_ms", models.PositiveIntegerField(default=0)),
                ("is_held", models.BooleanField(default=False)),
                ("cap_at", models.DateTimeField(null=True)),
                ("is_hurried", models.BooleanField(default=False)),
                ("paused_at", models.DateTimeField(null=True)),
                ("is_cut_short", models.BooleanField(default=False)),
                ("is_void", models.BooleanField(default=False)),
                ("announcement", models.CharField(blank=True, max_length=300)),
                ("first_dealer", models.PositiveSmallIntegerField()),
                ("dealer_steps", models.IntegerField(default=-1)),
                ("extra_hands", models.PositiveSmallIntegerField(default=0)),
                (
                    "bank",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table",
                        to="banks.account",
                    ),
                ),
                (
                    "commitment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.commitment",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chair", models.PositiveSmallIntegerField()),
                ("taken_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(null=True)),
                ("has_arrived", models.BooleanField(default=False)),
                ("time_bank_ms", models.PositiveIntegerField()),
                ("timeouts_in_a_row", models.PositiveSmallIntegerField(default=0)),
                ("decisions", models.PositiveIntegerField(default=0)),
                ("decisions_missed", models.PositiveIntegerField(default=0)),
                ("tricks", models.PositiveIntegerField(default=0)),
                ("hands", models.PositiveIntegerField(default=0)),
                ("hands_won", models.PositiveIntegerField(default=0)),
                ("gorbs", models.PositiveIntegerField(default=0)),
                ("changes", models.PositiveIntegerField(default=0)),
                ("changes_won", models.PositiveIntegerField(default=0)),
                ("set_aside", models.BigIntegerField(default=0)),
                ("is_substitute", models.BooleanField(default=False)),
                ("bought", models.PositiveBigIntegerField(default=0)),
                ("sat_out_at", models.DateTimeField(null=True)),
                ("hands_away", models.PositiveSmallIntegerField(default=0)),
                ("is_leaving", models.BooleanField(default=False)),
                ("tops_up", models.BooleanField(default=False)),
                ("pays_up_to", models.PositiveBigIntegerField(default=0)),
                ("final_stack", models.PositiveBigIntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "backer",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="backed_seats",
                        to="accounts.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="accounts.player",
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "stack",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seat",
                        to="banks.account",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("first_version", models.PositiveIntegerField()),
                ("seed", models.CharField(max_length=64)),
                ("seat_ids", models.JSONField()),
                ("dealer", models.PositiveSmallIntegerField()),
                ("ante", models.PositiveIntegerField()),
                ("carried", models.PositiveBigIntegerField()),
                ("stacks", models.JSONField()),
                ("log", models.JSONField(default=list)),
                ("result", models.JSONField(null=True)),
                ("dealt_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "commitment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.commitment",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Contribution",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("randomness", models.CharField(max_length=64)),
                (
                    "commitment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contributions",
                        to="games.commitment",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contributions",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("commitment", "player"), name="one_contribution_each"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("is_void", True)), fields=["id"], name="void_tables"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "left_at"], name="stays"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["backer", "left_at"], name="backed_stays"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left_at", None)),
                fields=("table", "chair"),
                name="one_player_per_chair",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left_at", None)),
                fields=("player", "table"),
                name="one_chair_per_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_hand_per_number"
            ),
        ),
    ]
