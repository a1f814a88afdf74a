from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, Player
from chat.validation import MAX_LENGTH
from core.sockets.messages import MAX_COMMAND_ID


class Room(models.Model):
    """The chat of a table, a tournament or the lobby. Its row comes with the first message."""

    kind = models.CharField(max_length=16)
    """The `kind` of its `RoomPolicy`."""
    subject = models.PositiveBigIntegerField()
    """The id of the table or tournament."""
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "subject"], name="one_room_per_subject")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class Line(models.Model):
    """One chat message. The name `Message` is taken by what travels over a socket."""

    class Reaction(models.TextChoices):
        """Set phrases. They are stored in English, and each reader sees their own language."""

        GOOD_LUCK = "good_luck", "Good luck!"
        BRAVO = "bravo", "Bravo!"
        WOW = "wow", "Wow!"
        OOPS = "oops", "Oops!"
        THANKS = "thanks", "Thanks!"
        GOOD_GAME = "good_game", "Good game!"

    room = models.ForeignKey(Room, models.PROTECT, related_name="lines", db_index=False)
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    command_id = models.CharField(max_length=MAX_COMMAND_ID)
    text = models.CharField(max_length=MAX_LENGTH)
    reaction = models.CharField(max_length=16, choices=Reaction, blank=True, default="")
    by_spectator = models.BooleanField()
    said_at = models.DateTimeField(default=timezone.now)
    is_removed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["room", "by_spectator", "id"], name="recent_lines")]
        constraints = [
            models.UniqueConstraint(
                fields=["room", "author", "command_id"], name="one_line_per_command"
            )
        ]

    def __str__(self) -> str:
        return self.text


class Mute(models.Model):
    """`listener` does not see what `muted` writes, in any room."""

    listener = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    muted = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["listener", "muted"], name="muted_once")]

    def __str__(self) -> str:
        return f"player {self.listener_id} mutes player {self.muted_id}"


class Report(models.Model):
    """A member's complaint about a line, for an organizer to decide."""

    class Status(models.TextChoices):
        OPEN = "open", _("Awaits a decision")
        REMOVED = "removed", _("Message removed")
        DISMISSED = "dismissed", _("Report dismissed")

    line = models.ForeignKey(Line, models.PROTECT, related_name="reports", db_index=False)
    reporter = models.ForeignKey(
        Player, models.PROTECT, related_name="+", verbose_name=_("reported by")
    )
    at = models.DateTimeField(_("time"), default=timezone.now)
    status = models.CharField(_("decision"), max_length=16, choices=Status, default=Status.OPEN)
    organizer = models.ForeignKey(
        Member, models.PROTECT, null=True, related_name="+", verbose_name=_("organizer")
    )

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [models.UniqueConstraint(fields=["line", "reporter"], name="reported_once")]

    def __str__(self) -> str:
        return f"{self.line.author}: {self.line}"
