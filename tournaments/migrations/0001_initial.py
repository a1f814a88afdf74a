import datetime
from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.chance
import games.house_bots
import tournaments.models.terms


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("banks", "0001_initial"),
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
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
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=2000, verbose_name="description"),
                ),
                (
                    "start_by_hand",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise the first round is seated by itself at the start time.",
                        verbose_name="wait for me to press Start",
                    ),
                ),
                (
                    "min_players",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="With fewer at the start time, it is cancelled and buy-ins are refunded.",
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="fewest players",
                    ),
                ),
                (
                    "max_players",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Others join a waiting list, and get any place that falls free.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="most players",
                    ),
                ),
                (
                    "check_in_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Those who do not check in are refunded and left out. Empty for no check-in.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="check-in, minutes before the start",
                    ),
                ),
                (
                    "late_entry_rounds",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="They score nothing for those. With 0, entries close at the start.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(63),
                        ],
                        verbose_name="rounds that a latecomer may miss",
                    ),
                ),
                (
                    "programs_allowed",
                    models.BooleanField(
                        default=False,
                        help_text="Accounts that members' programs play. The club's own bots are yours to add.",
                        verbose_name="members' bots may enter",
                    ),
                ),
                (
                    "buy_in",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="Paid from each player's wallet into the prize pool.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="buy-in",
                    ),
                ),
                (
                    "added_prize",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="added by the club",
                    ),
                ),
                (
                    "prize_table",
                    models.CharField(
                        choices=[
                            ("winner", "Winner takes all"),
                            ("top_three", "Top three: 50, 30 and 20%"),
                            ("growing", "Top quarter of the field"),
                            ("own", "Percentages of my own"),
                        ],
                        default="own",
                        max_length=16,
                        verbose_name="prize table",
                    ),
                ),
                (
                    "prize_shares",
                    models.CharField(
                        default="50, 30, 20",
                        help_text="The share of the pool for first place, second place and so on.",
                        max_length=200,
                        validators=[tournaments.models.terms.validate_shares],
                        verbose_name="prizes, %",
                    ),
                ),
                ("is_rated", models.BooleanField(default=True, verbose_name="counts for ratings")),
                (
                    "counts_for_season",
                    models.BooleanField(default=True, verbose_name="counts for the season"),
                ),
                (
                    "format",
                    models.CharField(
                        choices=tournaments.models.terms.format_choices,
                        default="swiss",
                        max_length=32,
                        verbose_name="format",
                    ),
                ),
                (
                    "is_in_person",
                    models.BooleanField(
                        default=False,
                        help_text="The server seats the rounds, and players or you enter each table's result.",
                        verbose_name="played with real cards",
                    ),
                ),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(7),
                        ],
                        verbose_name="players at a table",
                    ),
                ),
                (
                    "no_larger",
                    models.BooleanField(
                        default=False,
                        help_text="A round lasts as long as its largest table, so this can save time.",
                        verbose_name="no table larger than that",
                    ),
                ),
                (
                    "round_count",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=5,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(63),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "playoff_size",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty for one final table.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(256),
                        ],
                        verbose_name="players in the playoff",
                    ),
                ),
                (
                    "advancing",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty for half of the table. At a small table, somebody is still out.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ],
                        verbose_name="players who go on from each table",
                    ),
                ),
                (
                    "third_place",
                    models.BooleanField(default=False, verbose_name="match for third place"),
                ),
                (
                    "filler_level",
                    models.CharField(
                        choices=games.house_bots.level_choices,
                        default="greedy",
                        max_length=16,
                        verbose_name="bots in empty chairs",
                    ),
                ),
                (
                    "rotations",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="Two rotations at a table of four take about 15 minutes.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="dealer rotations in a round",
                    ),
                ),
                (
                    "ante",
                    models.PositiveIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="ante",
                    ),
                ),
                (
                    "stack",
                    models.PositiveIntegerField(
                        default=500,
                        help_text="Table chips that each player gets afresh for every round.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="stack",
                    ),
                ),
                (
                    "break_seconds",
                    models.PositiveIntegerField(
                        default=180,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="break between rounds, seconds",
                    ),
                ),
                (
                    "previews_seating",
                    models.BooleanField(
                        default=False,
                        help_text="A round then waits in the control room until you release it.",
                        verbose_name="show me each round's seating first",
                    ),
                ),
                ("starts_at", models.DateTimeField(verbose_name="start time")),
                ("series_date", models.DateField(editable=False, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("scheduled", "Open for entries"),
                            ("running", "Playing now"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="scheduled",
                        editable=False,
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("cancel_reason", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "lot_seed",
                    models.CharField(default=games.chance.new_seed, editable=False, max_length=64),
                ),
                ("plan", models.JSONField(editable=False, null=True)),
                ("round_number", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("rounds_planned", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("next_round_at", models.DateTimeField(editable=False, null=True)),
                ("is_short_of_players", models.BooleanField(default=False, editable=False)),
                ("is_previewing", models.BooleanField(default=False, editable=False)),
                ("paused_at", models.DateTimeField(editable=False, null=True)),
                ("drawing_until", models.DateTimeField(editable=False, null=True)),
                ("due_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                ("ended_at", models.DateTimeField(editable=False, null=True)),
                (
                    "pool",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournament",
                        to="banks.account",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paid", models.PositiveIntegerField()),
                ("lot", models.PositiveBigIntegerField()),
                ("is_checked_in", models.BooleanField(default=False)),
                ("is_program", models.BooleanField(default=False)),
                ("retired_at", models.DateTimeField(null=True)),
                ("is_removed", models.BooleanField(default=False)),
                ("is_disqualified", models.BooleanField(default=False)),
                ("is_away", models.BooleanField(default=False)),
                ("place", models.PositiveIntegerField(null=True)),
                ("took_part", models.BooleanField(default=False)),
                ("prize", models.PositiveBigIntegerField(default=0)),
                ("overpaid", models.PositiveBigIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="accounts.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "first_day",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(2000, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="first day",
                    ),
                ),
                (
                    "last_day",
                    models.DateField(
                        help_text="A tournament counts if it starts on one of these days, by the club's clock.",
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(2000, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="last day",
                    ),
                ),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="So that missing an evening need not matter. Empty to count them all.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="best results that count",
                    ),
                ),
                ("closed_at", models.DateTimeField(editable=False, null=True)),
                ("final_tournaments", models.PositiveIntegerField(default=0, editable=False)),
            ],
            options={
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
                "ordering": ["-first_day"],
            },
        ),
        migrations.CreateModel(
            name="Series",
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
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=2000, verbose_name="description"),
                ),
                (
                    "start_by_hand",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise the first round is seated by itself at the start time.",
                        verbose_name="wait for me to press Start",
                    ),
                ),
                (
                    "min_players",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="With fewer at the start time, it is cancelled and buy-ins are refunded.",
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="fewest players",
                    ),
                ),
                (
                    "max_players",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Others join a waiting list, and get any place that falls free.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="most players",
                    ),
                ),
                (
                    "check_in_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Those who do not check in are refunded and left out. Empty for no check-in.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="check-in, minutes before the start",
                    ),
                ),
                (
                    "late_entry_rounds",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="They score nothing for those. With 0, entries close at the start.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(63),
                        ],
                        verbose_name="rounds that a latecomer may miss",
                    ),
                ),
                (
                    "programs_allowed",
                    models.BooleanField(
                        default=False,
                        help_text="Accounts that members' programs play. The club's own bots are yours to add.",
                        verbose_name="members' bots may enter",
                    ),
                ),
                (
                    "buy_in",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="Paid from each player's wallet into the prize pool.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="buy-in",
                    ),
                ),
                (
                    "added_prize",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="added by the club",
                    ),
                ),
                (
                    "prize_table",
                    models.CharField(
                        choices=[
                            ("winner", "Winner takes all"),
                            ("top_three", "Top three: 50, 30 and 20%"),
                            ("growing", "Top quarter of the field"),
                            ("own", "Percentages of my own"),
                        ],
                        default="own",
                        max_length=16,
                        verbose_name="prize table",
                    ),
                ),
                (
                    "prize_shares",
                    models.CharField(
                        default="50, 30, 20",
                        help_text="The share of the pool for first place, second place and so on.",
                        max_length=200,
                        validators=[tournaments.models.terms.validate_shares],
                        verbose_name="prizes, %",
                    ),
                ),
                ("is_rated", models.BooleanField(default=True, verbose_name="counts for ratings")),
                (
                    "counts_for_season",
                    models.BooleanField(default=True, verbose_name="counts for the season"),
                ),
                (
                    "format",
                    models.CharField(
                        choices=tournaments.models.terms.format_choices,
                        default="swiss",
                        max_length=32,
                        verbose_name="format",
                    ),
                ),
                (
                    "is_in_person",
                    models.BooleanField(
                        default=False,
                        help_text="The server seats the rounds, and players or you enter each table's result.",
                        verbose_name="played with real cards",
                    ),
                ),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(7),
                        ],
                        verbose_name="players at a table",
                    ),
                ),
                (
                    "no_larger",
                    models.BooleanField(
                        default=False,
                        help_text="A round lasts as long as its largest table, so this can save time.",
                        verbose_name="no table larger than that",
                    ),
                ),
                (
                    "round_count",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=5,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(63),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "playoff_size",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty for one final table.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(256),
                        ],
                        verbose_name="players in the playoff",
                    ),
                ),
                (
                    "advancing",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty for half of the table. At a small table, somebody is still out.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ],
                        verbose_name="players who go on from each table",
                    ),
                ),
                (
                    "third_place",
                    models.BooleanField(default=False, verbose_name="match for third place"),
                ),
                (
                    "filler_level",
                    models.CharField(
                        choices=games.house_bots.level_choices,
                        default="greedy",
                        max_length=16,
                        verbose_name="bots in empty chairs",
                    ),
                ),
                (
                    "rotations",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="Two rotations at a table of four take about 15 minutes.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="dealer rotations in a round",
                    ),
                ),
                (
                    "ante",
                    models.PositiveIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="ante",
                    ),
                ),
                (
                    "stack",
                    models.PositiveIntegerField(
                        default=500,
                        help_text="Table chips that each player gets afresh for every round.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="stack",
                    ),
                ),
                (
                    "break_seconds",
                    models.PositiveIntegerField(
                        default=180,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="break between rounds, seconds",
                    ),
                ),
                (
                    "previews_seating",
                    models.BooleanField(
                        default=False,
                        help_text="A round then waits in the control room until you release it.",
                        verbose_name="show me each round's seating first",
                    ),
                ),
                (
                    "repeat",
                    models.CharField(
                        choices=[
                            ("daily", "Every day"),
                            ("weekly", "Every week"),
                            ("fortnightly", "Every two weeks"),
                            ("monthly", "Monthly, such as every second Friday"),
                            ("month_end", "Monthly, such as every last Friday"),
                        ],
                        max_length=16,
                        verbose_name="repeat",
                    ),
                ),
                (
                    "first_date",
                    models.DateField(
                        help_text="It sets the day of the week, and the week of the month.",
                        verbose_name="first date",
                    ),
                ),
                ("local_time", models.TimeField(verbose_name="start time")),
                (
                    "last_date",
                    models.DateField(
                        blank=True,
                        help_text="Empty to go on until you stop it.",
                        null=True,
                        verbose_name="last date",
                    ),
                ),
                ("time_zone", models.CharField(editable=False, max_length=64)),
                ("due_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                ("is_stopped", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "recurring tournament",
                "verbose_name_plural": "recurring tournaments",
            },
        ),
        migrations.CreateModel(
            name="Alarm",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="alarm",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("check_in_at", models.DateTimeField(null=True)),
                ("has_reminded", models.BooleanField(default=False)),
                ("has_called_to_check_in", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="announcement")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="announcements",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("tables", models.PositiveIntegerField(verbose_name="rated tables")),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="rating_change",
                        serialize=False,
                        to="tournaments.entry",
                    ),
                ),
                ("mu_before", models.FloatField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KeptApart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                        verbose_name="other player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for every tournament.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "pair kept apart",
                "verbose_name_plural": "pairs kept apart",
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("advancing", models.PositiveSmallIntegerField(null=True)),
                ("is_shootout", models.BooleanField(default=False)),
                ("is_walkover", models.BooleanField(default=False)),
                ("is_ruled_void", models.BooleanField(default=False)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "table",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="match",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.CharField(blank=True, max_length=200, verbose_name="what is wrong"),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answered_at", models.DateTimeField(null=True)),
                ("answer", models.CharField(blank=True, max_length=200, verbose_name="answer")),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="call",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="tournaments.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("tables", models.PositiveIntegerField(verbose_name="rated tables")),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="accounts.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating",
                "verbose_name_plural": "ratings",
                "indexes": [models.Index(fields=["-mu", "player"], name="highest_ratings")],
            },
        ),
        migrations.CreateModel(
            name="RatingList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rebuilt_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_rating_list")
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paused_ms", models.PositiveBigIntegerField(default=0)),
                ("finished_at", models.DateTimeField(null=True)),
                ("added_minutes", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[("held", "Held"), ("released", "Released"), ("void", "Void")],
                        default="released",
                        max_length=16,
                    ),
                ),
                ("plan", models.JSONField(null=True)),
                ("drawn_from", models.JSONField(null=True)),
                (
                    "commitment",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.commitment",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chair", models.PositiveSmallIntegerField()),
                ("is_shootout", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("absent", models.BooleanField(default=False)),
                ("chips", models.BigIntegerField(default=0)),
                ("tricks", models.PositiveIntegerField(default=0)),
                ("hands_won", models.PositiveIntegerField(default=0)),
                ("deals", models.JSONField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="placings",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="placings",
                        to="tournaments.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="placings",
                        to="accounts.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="placings",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "ordering": ["match_id", "chair"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="tournaments.round",
            ),
        ),
        migrations.CreateModel(
            name="Ruling",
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
                            ("points", "Penalty or bonus"),
                            ("result", "Corrected result"),
                            ("void", "Voided table"),
                            ("disqualification", "Disqualification"),
                            ("reversal", "Reversal"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "points",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("0"),
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("-99")),
                            django.core.validators.MaxValueValidator(Decimal("99")),
                        ],
                        verbose_name="points",
                    ),
                ),
                ("results", models.JSONField(null=True)),
                ("reason", models.CharField(max_length=200, verbose_name="reason")),
                ("is_own_table", models.BooleanField(default=False, verbose_name="own table")),
                (
                    "is_own_result",
                    models.BooleanField(default=False, verbose_name="own place or prize"),
                ),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("token", models.CharField(max_length=20)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to="tournaments.match",
                    ),
                ),
                (
                    "organizer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organizer",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="tournaments.ruling",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "ruling",
                "verbose_name_plural": "rulings",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Scorecard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lines", models.JSONField()),
                ("bank", models.PositiveBigIntegerField(null=True)),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_organizers", models.BooleanField(default=False)),
                ("is_own_table", models.BooleanField(default=False)),
                (
                    "confirmed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "disputed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "entered_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="scorecards",
                        to="tournaments.match",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="FinalRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                ("is_shared", models.BooleanField()),
                ("points", models.TextField()),
                ("finishes", models.JSONField()),
                ("countback", models.JSONField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="final_rows",
                        to="accounts.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="final_rows",
                        to="tournaments.season",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="tournament",
            name="series",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="tournaments.series",
            ),
        ),
        migrations.CreateModel(
            name="WaitingListEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_checked_in", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="waits",
                        to="accounts.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="waiting_list",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="one_entry_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="keptapart",
            constraint=models.CheckConstraint(
                condition=models.Q(("one", models.F("other")), _negated=True), name="two_players"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "void"), _negated=True),
                fields=("tournament", "number"),
                name="one_round_per_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="placing",
            constraint=models.UniqueConstraint(
                fields=("round", "player", "is_shootout"), name="seated_once_per_round"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("finished_at", None)), fields=["round"], name="in_play"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("is_ruled_void", True)), fields=["table"], name="void_matches"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                fields=("round", "number", "is_shootout"), name="one_match_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(fields=("tournament", "token"), name="ruled_once"),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.CheckConstraint(
                condition=models.Q(("reason", ""), _negated=True), name="rulings_have_reasons"
            ),
        ),
        migrations.AddConstraint(
            model_name="scorecard",
            constraint=models.UniqueConstraint(
                condition=models.Q(("confirmed_by__isnull", False)),
                fields=("match",),
                name="one_result_per_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="finalrow",
            constraint=models.UniqueConstraint(
                fields=("season", "player"), name="one_final_row_per_player"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                fields=["status", "starts_at"], name="tournaments_status_8dd111_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["starts_at"], name="tournaments_starts__6ddbff_idx"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["ended_at"], name="tournaments_ended_a_3e7044_idx"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                fields=("series", "series_date"), name="one_event_per_date"
            ),
        ),
        migrations.AddConstraint(
            model_name="waitinglistentry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="one_wait_per_player"
            ),
        ),
    ]
