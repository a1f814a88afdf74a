from django.db import models

from tournaments.models.announcements import Announcement
from tournaments.models.rounds import Match, Round
from tournaments.models.tournaments import Tournament


class BulkAction(models.Model):
    """Something that is being done to every table of a round, or every entry, a few at a time.

    The row lasts until all are done, and keeps its tournament due, so the sweep takes the work
    up again after a crash.
    """

    class Kind(models.TextChoices):
        PAUSE = "pause"
        RESUME = "resume"
        ADD_TIME = "add_time"
        LAST_ROTATION = "last_rotation"
        ANNOUNCE = "announce"
        NEXT_DEAL = "next_deal"
        VOID = "void"
        CLOSE = "close"
        REFUND = "refund"
        TELL_RESULTS = "tell_results"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="bulk_actions")
    kind = models.CharField(max_length=16, choices=Kind)
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="+")
    """Whose tables it is done to. Empty for what is done to entries."""
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    """Set for one table alone, which must still wait for the actions before it."""
    minutes = models.PositiveSmallIntegerField(default=0)
    announcement = models.ForeignKey(Announcement, models.PROTECT, null=True, related_name="+")
    done_up_to = models.PositiveBigIntegerField(default=0)
    """The id of the last table or entry that is done."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind} in tournament {self.tournament_id}"
