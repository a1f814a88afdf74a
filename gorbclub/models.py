from django.db import models
from django.utils import timezone

from accounts.models import Member, Player


class SweepPulse(models.Model):
    """When the sweep last ran, in a single row. A gap means that the club was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class NightlyRun(models.Model):
    """When the nightly job is next due and how it last went, in a single row."""

    class Fault(models.TextChoices):
        NO_ROOM = "no_room"
        NO_ACCESS = "no_access"
        OTHER = "other"

    due_at = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0)
    """How often it has been started since it last finished."""
    verified_at = models.DateTimeField(null=True)
    problems = models.PositiveIntegerField(default=0)
    backed_up_at = models.DateTimeField(null=True)
    sound_backup_at = models.DateTimeField(null=True)
    """The latest backup of books that added up."""
    backup_fault = models.CharField(max_length=16, choices=Fault, blank=True)
    asked_at = models.DateTimeField(null=True)
    """When a tournament ended that is in no backup yet."""
    backed_up_elsewhere_at = models.DateTimeField(null=True)
    """The latest backup that was written to another disk than the database's."""

    def __str__(self) -> str:
        return self.due_at.isoformat()


class Installation(models.Model):
    """What a backup or a restore must know of this copy of the club, in a single row."""

    key_digest = models.CharField(max_length=64)
    """Of the secret key that it was last started or restored with."""
    known_until = models.DateTimeField(null=True)
    """Its last restore left out nothing that had happened to members' accounts by this moment."""

    def __str__(self) -> str:
        return self.key_digest


class Career(models.Model):
    """What a player's seats add up to, so that a profile need not read years of them."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    until = models.DateTimeField()
    """It takes in the seats that were left before this."""
    totals = models.JSONField()
    chips = models.JSONField()
    """Their chart of chips up to the same moment, as `profile_chips` keeps it."""

    def __str__(self) -> str:
        return f"player {self.player_id}'s career"


class IdempotencyKey(models.Model):
    """A write that came to the API with an `Idempotency-Key`. It commits with what it did."""

    member = models.ForeignKey(
        Member, models.CASCADE, related_name="idempotency_keys", db_index=False
    )
    key = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    outcome = models.JSONField(null=True)
    """What a repeat needs for its answer, such as the code of the table that was opened."""
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="done_once")]

    def __str__(self) -> str:
        return self.key
