import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.alphabet
import accounts.models.club
import accounts.models.joining
import accounts.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("banks", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=24,
                        unique=True,
                        validators=[accounts.names.validate_name],
                        verbose_name="name",
                    ),
                ),
                (
                    "full_name",
                    models.CharField(blank=True, max_length=150, verbose_name="full name"),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email")),
                (
                    "role",
                    models.CharField(
                        choices=[("member", "Member"), ("organizer", "Organizer")],
                        default="member",
                        max_length=16,
                        verbose_name="role",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="access")),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("ru", "Русский")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                (
                    "joined_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="joined"),
                ),
                ("link_used_at", models.DateTimeField(editable=False, null=True)),
                ("closed_at", models.DateTimeField(editable=False, null=True)),
                ("name_fingerprint", models.CharField(blank=True, editable=False, max_length=64)),
            ],
            options={
                "verbose_name": "member",
                "verbose_name_plural": "members",
            },
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24, verbose_name="name")),
                ("key", models.CharField(editable=False, max_length=72, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email")),
                ("password", models.CharField(editable=False, max_length=128)),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
            ],
            options={
                "verbose_name": "application",
                "verbose_name_plural": "applications",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=accounts.models.joining.new_code,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                ("note", models.CharField(max_length=80, verbose_name="whom it is for")),
                ("max_uses", models.PositiveSmallIntegerField()),
                ("uses", models.PositiveSmallIntegerField(default=0)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(verbose_name="works until")),
                ("is_revoked", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Recipient",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="reader",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=8)),
                ("feed_serial", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Горб", max_length=60, verbose_name="club name")),
                (
                    "time_zone",
                    models.CharField(
                        choices=accounts.models.club.time_zones,
                        default="UTC",
                        max_length=64,
                        verbose_name="time zone",
                    ),
                ),
                (
                    "welcome_chips",
                    models.PositiveIntegerField(
                        default=1000,
                        help_text="Every new member starts with these.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="welcome chips",
                    ),
                ),
                (
                    "daily_chips",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="A member who has fewer chips is brought up to this many, by at most this many a day.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="daily top-up",
                    ),
                ),
                (
                    "joining",
                    models.CharField(
                        choices=[
                            ("open", "Anybody can join"),
                            ("approval", "By an organizer's approval"),
                            ("invitation", "By invitation only"),
                        ],
                        default="open",
                        help_text="Invitations and walk-ins work whichever you choose.",
                        max_length=16,
                        verbose_name="joining the club",
                    ),
                ),
                (
                    "members_only",
                    models.BooleanField(
                        default=False,
                        help_text="Nothing can be seen without signing in. While anybody can join, anybody can sign in.",
                        verbose_name="members only",
                    ),
                ),
                (
                    "offers_practice",
                    models.BooleanField(
                        default=True,
                        help_text="Games against bots, with no account needed and no club chips at stake.",
                        verbose_name="practice games",
                    ),
                ),
                ("founded_at", models.DateTimeField(editable=False, null=True)),
                ("is_demo", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "club settings",
                "verbose_name_plural": "club settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24, verbose_name="name")),
                ("key", models.CharField(editable=False, max_length=72, unique=True)),
                ("sort_key", accounts.alphabet.AlphabeticalKey(db_index=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("member", "Member"),
                            ("program", "Member's program"),
                            ("bot", "Bot"),
                            ("guest", "Guest"),
                        ],
                        default="member",
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                ("bot_level", models.CharField(blank=True, max_length=16)),
                (
                    "wallet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="player",
                        to="banks.account",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "deed",
                    models.CharField(
                        choices=[
                            ("chips", "Gave or took chips"),
                            ("reset_link", "Made a password link"),
                            ("sign_in_link", "Made a sign-in link"),
                            ("link_used", "A sign-in link was used"),
                            ("second_factor", "Turned off two-step sign-in"),
                            ("access", "Changed a role or access"),
                            ("labelled", "Labelled an account as a bot"),
                            ("unlabelled", "Took the bot label off an account"),
                            ("declared", "A member declared their account a bot"),
                            ("approved", "Approved an application"),
                            ("declined", "Declined an application"),
                            ("invited", "Made an invitation"),
                            ("uninvited", "Revoked an invitation"),
                            ("walk_in", "Added a walk-in"),
                            ("admitted", "Let a player in at the door"),
                            ("closed", "A member closed their account"),
                            ("closed_for", "Closed a suspended member's account"),
                            ("data_export", "Downloaded a suspended member's data"),
                            ("full_name", "Changed a member's full name"),
                            ("line_removed", "Removed a chat message"),
                            ("report_dismissed", "Dismissed a chat report"),
                            ("club", "Changed the club's settings"),
                            ("ruling", "Made a ruling"),
                            ("answer", "Answered a call"),
                            ("bots", "Entered or withdrew bots"),
                            ("removal", "Removed a player from a tournament"),
                            ("scorecard", "Entered a table's result"),
                            ("overrule", "Overruled a player's result"),
                            ("start", "Started a tournament"),
                            ("tournament", "Scheduled or changed a tournament"),
                            ("postpone", "Postponed a tournament"),
                            ("check_in", "Checked a player in"),
                            ("back", "Marked a player as back"),
                            ("kept_apart", "Kept two players apart"),
                            ("reunited", "Stopped keeping two players apart"),
                            ("pause", "Paused play"),
                            ("resume", "Resumed play"),
                            ("time", "Added time"),
                            ("last_rotation", "Called the last rotation"),
                            ("break_ended", "Ended a break"),
                            ("rounds", "Added or dropped a round"),
                            ("announcement", "Made an announcement"),
                            ("release", "Released a round's seating"),
                            ("swap", "Swapped two players"),
                            ("redraw", "Drew a round again"),
                            ("substitute", "Replaced a player"),
                            ("cancel", "Cancelled a tournament"),
                            ("season", "Set up or changed a season"),
                            ("season_closed", "Closed a season"),
                            ("season_deleted", "Deleted a season"),
                            ("import", "Imported members"),
                            ("export", "Exported a list"),
                            ("ratings", "Rebuilt the ratings"),
                        ],
                        max_length=16,
                        verbose_name="action",
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=200, verbose_name="details")),
                ("reason", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                ("is_own_table", models.BooleanField(default=False, verbose_name="own table")),
                ("token", models.CharField(blank=True, editable=False, max_length=20)),
                (
                    "organizer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organizer",
                    ),
                ),
                (
                    "posting",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="audit_entry",
                        to="banks.posting",
                        verbose_name="posting",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "audit log entry",
                "verbose_name_plural": "audit log",
            },
        ),
        migrations.AddField(
            model_name="member",
            name="player",
            field=models.OneToOneField(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="member",
                to="accounts.player",
            ),
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="what it is for")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_at", models.DateTimeField(null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("key", models.CharField(max_length=120)),
                ("url", models.CharField(max_length=200)),
                ("facts", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_read", models.BooleanField(default=False)),
                (
                    "letter",
                    models.CharField(
                        choices=[
                            ("none", "None"),
                            ("pending", "Pending"),
                            ("sent", "Sent"),
                            ("dropped", "Dropped"),
                            ("failed", "Failed"),
                        ],
                        default="none",
                        max_length=8,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["member", "is_read"], name="accounts_no_member__63b998_idx"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("member", "kind", "key"), name="told_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="OptOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("reminders", "Reminders before my tournaments"),
                            ("places", "A place from the waiting list, or a place lost"),
                            ("results", "My results, and rulings that touch me"),
                            ("changes", "A tournament of mine is moved or cancelled"),
                            ("desk", "Things that wait for an organizer"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="opt_outs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "topic"), name="one_opt_out")
                ],
            },
        ),
    ]
