from django.db import models
from django.utils import timezone

from accounts.models import Player
from tournaments.in_person.figures import Figures
from tournaments.models.rounds import Match


class Scorecard(models.Model):
    """One version of the result of a match played in person. Its figures are never edited."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="scorecards")
    lines = models.JSONField()
    """The fields of a `Line` for each chair."""
    bank = models.PositiveBigIntegerField(null=True)
    """Null when only places were given."""
    entered_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)
    disputed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    confirmed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """Set on the version that became the result. An organizer confirms their own."""
    is_organizers = models.BooleanField(default=False)
    is_own_table = models.BooleanField(default=False)
    """Whether the organizer who entered it played at the table."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"],
                condition=models.Q(confirmed_by__isnull=False),
                name="one_result_per_match",
            )
        ]

    def __str__(self) -> str:
        return f"scorecard {self.pk} of match {self.match_id}"

    @property
    def figures(self) -> Figures:
        return Figures.from_json(self.lines, self.bank)

    def awaits(self, player_id: int) -> bool:
        """Whether this player can confirm it. Once it is disputed, only the disputer can."""
        return player_id != self.entered_by_id and self.disputed_by_id in (None, player_id)
