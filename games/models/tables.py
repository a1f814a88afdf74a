from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from banks.models import Account
from games.models.commitments import Commitment
from games.models.pace import Pace
from games.rules.table import Rotation


def new_code() -> str:
    return get_random_string(10, "abcdefghjkmnpqrstuvwxyz23456789")


class Restore(NamedTuple):
    """Stored as a JSON array."""

    at: str
    hands: int
    """How many had been dealt."""
    former_commitment: str


class Table(Pace):
    """A table's policy, and where its play stands."""

    class Kind(models.TextChoices):
        MATCH = "match"
        """Its players were chosen for it, and play for table chips."""
        CASUAL = "casual"
        """Members come and go, and bring their own chips."""
        PRACTICE = "practice"

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.MATCH)
    is_listed = models.BooleanField(default=True)
    """Otherwise only its link leads to it."""
    code = models.CharField(max_length=10, unique=True, default=new_code)
    chairs = models.PositiveSmallIntegerField()
    ante = models.PositiveIntegerField()
    buy_in = models.PositiveIntegerField(default=0)
    rotations = models.PositiveSmallIntegerField(null=True)
    """Dealer rotations until the table closes; empty for no limit."""
    commitment = models.ForeignKey(Commitment, models.PROTECT, null=True, related_name="+")
    """To its next deal. Tables that keep in step share one, which covers all their deals."""
    deal_series = models.CharField(max_length=64, blank=True)
    """A seed that sets every deal beforehand, as tests need. Such deals have no proof."""
    restores = models.JSONField(default=list)
    """Each time that a restore from a backup replaced its commitment, as a `Restore`."""
    plays_extra_hands = models.BooleanField(default=True)
    """Whether play goes on after the rotations for a bank that nobody has won."""
    reset_stack = models.PositiveIntegerField(null=True)
    """If set, every hand starts with this in each stack and an empty bank."""
    keeps_in_step = models.BooleanField(default=False)
    """It deals and closes only when `lockstep` says so, and spectators see no hand in play."""
    shown_up_to = models.PositiveIntegerField(null=True)
    """The last hand that may be shown with all cards open; empty for every finished one."""
    programs_allowed = models.BooleanField(default=True)
    """It is for people only, so it takes no move that comes with a token."""

    bank = models.OneToOneField(Account, models.PROTECT, related_name="table")
    mint = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+", db_index=False)
    """Where table chips come from and go back to. Each has its own, so none waits for another."""
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)
    rematch = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")

    version = models.PositiveIntegerField(default=1)
    turn_version = models.PositiveIntegerField(default=1)
    """The version at which a card last moved. A command that answers an earlier one is stale."""
    turn_started_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the sweep must next act: a timeout, a bot's move, a deal or the close."""
    awaits_expert = models.BooleanField(default=False)
    """The move that falls due needs thought beforehand."""
    idle_since = models.DateTimeField(null=True)
    """Set from when a casual table has too few players until its next deal."""
    deserted_at = models.DateTimeField(null=True)
    """When all its people dropped, which stopped the clocks."""
    deserted_ms = models.PositiveIntegerField(default=0)
    """How much of `drop_pause_seconds` has been used."""
    is_held = models.BooleanField(default=False)
    """It is waiting for the tables that it keeps in step with."""
    cap_at = models.DateTimeField(null=True)
    """When the time cap falls. It runs from the first deal."""
    is_hurried = models.BooleanField(default=False)

    paused_at = models.DateTimeField(null=True)
    """When an organizer paused it. Its time stands at this moment until she resumes it."""
    is_cut_short = models.BooleanField(default=False)
    """An organizer has called the last rotation."""
    is_void = models.BooleanField(default=False)
    """Its round was drawn again, so what was played here does not count."""
    announcement = models.CharField(max_length=300, blank=True)
    announcement_number = models.PositiveIntegerField(default=0)
    """It rises with each announcement, so that the same words said twice are shown twice."""
    added_minutes = models.PositiveIntegerField(default=0)
    """All that organizers have added to each time bank."""

    first_dealer = models.PositiveSmallIntegerField()
    dealer_steps = models.IntegerField(default=-1)
    extra_hands = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_void=True), name="void_tables")
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_casual(self) -> bool:
        return self.kind == self.Kind.CASUAL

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
        """Of the latest hand, from 1."""
        return max(0, self.dealer_steps) // self.chairs + 1

    @property
    def is_in_last_rotation(self) -> bool:
        return self.rotations is not None and self.rotation_number >= self.rotations
