from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import MAX_CHIPS, Member, Player
from banks.models import Account
from games.models import Pace, Table, between
from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS
from tournaments.formats.prizes import parse_shares

MAX_POINTS = Decimal(99)


def validate_shares(text: str) -> None:
    try:
        parse_shares(text)
    except ValueError:
        raise ValidationError(
            _("Give whole percentages that add up to 100, the largest first, such as 50, 30, 20.")
        ) from None


class Tournament(Pace):
    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", _("Open for entries")
        RUNNING = "running", _("Playing now")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    name = models.CharField(pgettext_lazy("of an event", "name"), max_length=80)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    format = models.CharField(_("format"), max_length=16, choices=Format, default=Format.SWISS)
    starts_at = models.DateTimeField(_("start time"))
    start_by_hand = models.BooleanField(
        _("wait for me to press Start"),
        default=False,
        help_text=_("Otherwise the first round is seated by itself at the start time."),
    )
    min_players = models.PositiveSmallIntegerField(
        _("fewest players"),
        default=MIN_PLAYERS,
        validators=between(MIN_PLAYERS, 1000),
        help_text=_("With fewer at the start time, it is cancelled and buy-ins are refunded."),
    )

    buy_in = models.PositiveIntegerField(
        _("buy-in"),
        default=100,
        validators=between(0, MAX_CHIPS),
        help_text=_("Paid from each player's wallet into the prize pool."),
    )
    added_prize = models.PositiveIntegerField(
        _("added by the club"), default=0, validators=between(0, MAX_CHIPS)
    )
    prize_shares = models.CharField(
        _("prizes, %"),
        max_length=200,
        default="50, 30, 20",
        validators=[validate_shares],
        help_text=_("The share of the pool for first place, second place and so on."),
    )

    round_count = models.PositiveSmallIntegerField(
        _("rounds"), default=5, validators=between(1, 30)
    )
    table_size = models.PositiveSmallIntegerField(
        _("players at a table"),
        default=4,
        validators=between(MIN_PLAYERS, MAX_PLAYERS),
        help_text=_("Everybody is seated, so some tables may be a little larger or smaller."),
    )
    rotations = models.PositiveSmallIntegerField(
        _("dealer rotations in a round"),
        default=2,
        validators=between(1, 20),
        help_text=_("Two rotations at a table of four take about 15 minutes."),
    )
    ante = models.PositiveIntegerField(_("ante"), default=10, validators=between(1, MAX_CHIPS))
    stack = models.PositiveIntegerField(
        _("stack"),
        default=500,
        validators=between(1, MAX_CHIPS),
        help_text=_("Table chips that each player gets afresh for every round."),
    )
    break_seconds = models.PositiveIntegerField(
        _("break between rounds, seconds"), default=180, validators=between(0, 86_400)
    )

    status = models.CharField(
        _("status"), max_length=16, choices=Status, default=Status.SCHEDULED, editable=False
    )
    cancel_reason = models.CharField(max_length=200, blank=True, editable=False)
    """The organizer's words; blank when too few came."""
    pool = models.OneToOneField(Account, models.PROTECT, related_name="tournament", editable=False)
    version = models.PositiveIntegerField(default=1, editable=False)
    next_round_at = models.DateTimeField(null=True, editable=False)
    due_at = models.DateTimeField(null=True, db_index=True, editable=False)
    """When the sweep must next look at it."""
    ended_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["status", "starts_at"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    def clean(self) -> None:
        if self.stack and self.ante and self.stack < self.ante:
            raise ValidationError(_("A stack must cover at least one ante."))

    @property
    def is_scheduled(self) -> bool:
        return self.status == self.Status.SCHEDULED

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    def still_playing(self) -> "models.QuerySet[Entry]":
        """Those to be seated: they have not withdrawn, and have not been suspended."""
        return self.entries.filter(withdrawn_at=None).exclude(player__member__is_active=False)

    @property
    def shares(self) -> tuple[int, ...]:
        return parse_shares(self.prize_shares)


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    joined_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True)
    """Set for leaving after the start. An entry withdrawn before it is refunded and deleted."""
    paid = models.PositiveIntegerField()
    place = models.PositiveIntegerField(null=True)
    """The final place, kept so that a profile need not work out every event's standings."""
    prize = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return self.player.name


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return f"round {self.number} of tournament {self.tournament_id}"


class Match(models.Model):
    """The players who meet in a round. It needs no live table: cards can be real."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="matches")
    number = models.PositiveSmallIntegerField()
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="match")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_match_per_number")
        ]

    def __str__(self) -> str:
        return f"match {self.number} of round {self.round_id}"


class Placing(models.Model):
    """One entry's part in a match, and then its result."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="placings")
    round = models.ForeignKey(Round, models.PROTECT, related_name="placings")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="placings")
    chair = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField(null=True)
    stack = models.PositiveBigIntegerField(null=True)
    absent = models.BooleanField(default=False)

    class Meta:
        ordering = ["match_id", "chair"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="seated_once_per_round")
        ]

    def __str__(self) -> str:
        return f"entry {self.entry_id} in match {self.match_id}"


class Ruling(models.Model):
    """A penalty (negative points) or a bonus. Never edited: an opposite ruling undoes it."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="rulings")
    points = models.DecimalField(
        _("points"),
        max_digits=4,
        decimal_places=2,
        validators=[MinValueValidator(-MAX_POINTS), MaxValueValidator(MAX_POINTS)],
    )
    reason = models.CharField(_("reason"), max_length=200)
    organizer = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    token = models.CharField(max_length=20)
    """From the form, so that one sent twice counts once."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "token", "points"], name="ruled_once"),
            models.CheckConstraint(condition=~models.Q(reason=""), name="rulings_have_reasons"),
        ]

    def __str__(self) -> str:
        return f"{self.points:+} for entry {self.entry_id}"
