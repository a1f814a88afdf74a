from datetime import timedelta
from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import pgettext_lazy

from accounts.models import HouseRuleFields
from banks.models import Account
from games.models.commitments import Commitment
from games.models.pace import Pace
from games.rules.table import Rotation

DORMANT_AFTER = timedelta(minutes=5)


def new_code() -> str:
    return get_random_string(10, "abcdefghjkmnpqrstuvwxyz23456789")


class Restore(NamedTuple):
    """One entry of `Table.restores`, stored as a JSON array."""

    at: str
    hands: int
    """How many hands had been dealt at the time of the restore."""
    former_commitment: str


class Table(Pace, HouseRuleFields):
    """A table's settings, and the state of its play. Change one through `games.engine.changes`."""

    class Kind(models.TextChoices):
        MATCH = "match"
        """A tournament chose its players, who play for table chips."""
        CASUAL = "casual"
        """Players come and go. They bring their own chips, unless it `is_for_fun`."""
        PRACTICE = "practice"
        """One person plays against bots, with no clock."""

    class Speed(models.TextChoices):
        NORMAL = "normal", pgettext_lazy("speed", "Normal")
        FAST = "fast", pgettext_lazy("speed", "Fast")

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.MATCH)
    speed = models.CharField(max_length=8, choices=Speed, blank=True)
    """The setting that a practice table's pauses follow. Empty where a player cannot choose."""
    is_listed = models.BooleanField(default=True)
    """Whether it appears in lists. An unlisted table is reached only by its link."""
    code = models.CharField(max_length=10, unique=True, default=new_code)
    guest_key = models.CharField(max_length=10, blank=True)
    """What a link must carry to seat a guest. Empty where the code is secret enough."""
    chairs = models.PositiveSmallIntegerField()
    ante = models.PositiveIntegerField()
    buy_in = models.PositiveIntegerField(default=0)
    rotations = models.PositiveSmallIntegerField(null=True)
    """Dealer rotations until the table closes; empty for no limit."""
    commitment = models.ForeignKey(Commitment, models.PROTECT, null=True, related_name="+")
    """The commitment to its next deal. Tables that keep in step share one for all their deals."""
    restores = models.JSONField(default=list)
    """A `Restore` for each time that a restore from a backup replaced its commitment."""
    plays_extra_hands = models.BooleanField(default=True)
    """Whether play goes on after the rotations for a bank that nobody has won."""
    reset_stack = models.PositiveIntegerField(null=True)
    """If set, every hand starts with this in each stack and an empty bank."""
    keeps_in_step = models.BooleanField(default=False)
    """Whether it plays the same deals as other tables, as in duplicate.

    It then waits for them after each hand, and spectators see no hand in play.
    """
    shown_up_to = models.PositiveIntegerField(null=True)
    """The last hand that may be shown with all cards open; empty for every finished one."""
    programs_allowed = models.BooleanField(default=True)
    """Whether it takes moves that come with a personal token. If not, it is for people only."""

    bank = models.OneToOneField(Account, models.PROTECT, related_name="table")
    mint = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+", db_index=False)
    """The source of its table chips. Each table has its own, so that tables share no row lock."""
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)
    rematch = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")

    version = models.PositiveIntegerField(default=1)
    """Raised by every change to the table, its seats or its hand."""
    turn_version = models.PositiveIntegerField(default=1)
    """The version at which a card last moved. A command that answers an earlier one is stale."""
    turn_started_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the sweep must next act: a timeout, a bot's move, a deal or the close."""
    awaits_expert = models.BooleanField(default=False)
    """Whether an expert bot is to move, whose move must be computed before it is due."""
    idle_since = models.DateTimeField(null=True)
    """When a casual table began to wait for players. The next deal clears it."""
    deserted_at = models.DateTimeField(null=True)
    """When the last of its people disconnected, which stopped the clocks."""
    deserted_ms = models.PositiveIntegerField(default=0)
    """How much of `drop_pause_seconds` has been used."""
    is_held = models.BooleanField(default=False)
    """Whether it is waiting for the tables that it keeps in step with."""
    cap_at = models.DateTimeField(null=True)
    """When the time cap is reached. It is counted from the first deal."""
    is_hurried = models.BooleanField(default=False)
    """Whether the time cap has shortened the clocks."""

    paused_at = models.DateTimeField(null=True)
    """When an organizer paused it. Its clocks stand at this moment until it is resumed."""
    is_cut_short = models.BooleanField(default=False)
    """Whether an organizer has called the last rotation."""
    is_void = models.BooleanField(default=False)
    """Whether its round was drawn again, so that what was played here does not count."""
    announcement = models.CharField(max_length=300, blank=True)
    announcement_number = models.PositiveIntegerField(default=0)
    """Raised with each announcement, so that the same words said twice are shown twice."""
    added_minutes = models.PositiveIntegerField(default=0)
    """The total that organizers have added to each time bank."""

    first_dealer = models.PositiveSmallIntegerField()
    dealer_steps = models.IntegerField(default=-1)
    """How many chairs the deal has moved from `first_dealer`; -1 before the first hand."""
    extra_hands = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_void=True), name="void_tables")
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @classmethod
    def dormant(cls) -> "models.QuerySet[Table]":
        """Open practice tables whose player has stopped moving. They count towards no limit."""
        since = timezone.now() - DORMANT_AFTER
        return cls.objects.filter(kind=cls.Kind.PRACTICE, closed_at=None, turn_started_at__lt=since)

    @property
    def is_casual(self) -> bool:
        return self.kind == self.Kind.CASUAL

    @property
    def guest_link(self) -> str:
        """The address to share. At a table that is just for fun, it offers a visitor a seat."""
        return self.get_absolute_url() + (f"?guest={self.guest_key}" if self.guest_key else "")

    @property
    def is_for_fun(self) -> bool:
        """Whether it is a casual table that deals out table chips, and so touches no wallet."""
        return self.is_casual and self.mint_id is not None

    @property
    def is_practice(self) -> bool:
        return self.kind == self.Kind.PRACTICE

    @property
    def is_match(self) -> bool:
        return self.kind == self.Kind.MATCH

    @property
    def restored_at(self) -> str | None:
        return Restore(*self.restores[-1]).at if self.restores else None

    @property
    def hands_before_restore(self) -> int:
        return Restore(*self.restores[-1]).hands if self.restores else 0

    @property
    def rotation(self) -> Rotation:
        return Rotation(self.chairs, self.first_dealer, self.dealer_steps)

    @property
    def rotation_number(self) -> int:
        """The rotation of the latest hand, counted from 1."""
        return max(0, self.dealer_steps) // self.chairs + 1

    @property
    def is_in_last_rotation(self) -> bool:
        return self.rotations is not None and self.rotation_number >= self.rotations
