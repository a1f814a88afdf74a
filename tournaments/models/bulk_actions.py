from django.db import models

from tournaments.models.rounds import Match, Round
from tournaments.models.tournaments import Announcement, Tournament


class BulkAction(models.Model):
    """A change that is being made to every table of a round, or every entry, a few at a time.

    The row lasts until all are done. It keeps its tournament due, so that the sweep resumes the
    work after a crash.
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
    """The round whose tables are changed. It is null for an action on entries."""
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    """Set when the action is for one table, which must still wait for earlier actions."""
    minutes = models.PositiveSmallIntegerField(default=0)
    announcement = models.ForeignKey(Announcement, models.PROTECT, null=True, related_name="+")
    done_up_to = models.PositiveBigIntegerField(default=0)
    """The id of the last table or entry that is done."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind} in tournament {self.tournament_id}"
