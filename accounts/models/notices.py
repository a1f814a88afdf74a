from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.members import Member


class Topic(models.TextChoices):
    """What a member chooses between, for email."""

    REMINDERS = "reminders", _("Reminders before my tournaments")
    PLACES = "places", _("A place from the waiting list, or a place lost")
    RESULTS = "results", _("My results, and rulings that touch me")
    CHANGES = "changes", _("A tournament of mine is moved or cancelled")
    DESK = "desk", _("Things that wait for an organizer")


class Mailable(models.Model):
    """A row that may have a letter to send, and how far that has got."""

    class EmailStatus(models.TextChoices):
        NONE = "none"
        PENDING = "pending"
        SENT = "sent"
        DROPPED = "dropped"  # no longer true, or no longer wanted
        FAILED = "failed"

    letter = models.CharField(max_length=8, choices=EmailStatus, default=EmailStatus.NONE)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)
    """When its letter is next to be tried."""

    class Meta:
        abstract = True


class Notice(Mailable):
    """Something that a member is told. It holds facts, and is put into words when it is read."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=32)
    key = models.CharField(max_length=120)
    url = models.CharField(max_length=200)
    facts = models.JSONField(encoder=DjangoJSONEncoder)
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["member", "is_read"])]
        constraints = [models.UniqueConstraint(fields=["member", "kind", "key"], name="told_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class AccountEmail(Mailable):
    """A member's latest letter of one kind, such as a password reset. Its link is never stored."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="account_emails")
    kind = models.CharField(max_length=32)
    address = models.EmailField()
    facts = models.JSONField(encoder=DjangoJSONEncoder, default=dict)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} for member {self.member_id}"


class MailFailure(models.Model):
    """Why letters are not going out. There is one row while that is so, and otherwise none."""

    at = models.DateTimeField()
    reason = models.CharField(max_length=300)

    def __str__(self) -> str:
        return self.reason


class OptOut(models.Model):
    """A topic on which a member wants no email."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="opt_outs", db_index=False)
    topic = models.CharField(max_length=16, choices=Topic)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "topic"], name="one_opt_out")]

    def __str__(self) -> str:
        return self.topic


class Recipient(models.Model):
    """What it takes to reach a member who is not on a page."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="reader")
    language = models.CharField(max_length=8, blank=True)
    """Their browser's at the last sign-in. It stands in for a language that they never chose."""
    feed_serial = models.PositiveIntegerField(default=0)
    """Part of their calendar's address, so that they can replace one that has got out."""
    confirmed_email = models.EmailField(blank=True)
    """`Member.email` is confirmed while it equals this."""
    new_email = models.EmailField(blank=True)
    """It takes the place of `Member.email` once it is confirmed."""

    def __str__(self) -> str:
        return str(self.member_id)
