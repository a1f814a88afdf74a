from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models import Table
from tournaments.models.entries import Entry
from tournaments.models.tournaments import Tournament


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    deal_series = models.CharField(max_length=64, blank=True)
    """The secret seed that all its tables deal from, if they share their deals."""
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
    advancing = models.PositiveSmallIntegerField(null=True)
    """How many go on from it, in a bracket."""
    is_shootout = models.BooleanField(default=False)
    """It plays off a tie in the other match of its number."""
    is_walkover = models.BooleanField(default=False)
    """Too few came for anybody to be eliminated, so it was not played."""
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="match")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round", "number", "is_shootout"], name="one_match_per_number"
            )
        ]
        indexes = [
            models.Index(fields=["round"], condition=models.Q(finished_at=None), name="in_play")
        ]

    def __str__(self) -> str:
        return f"match {self.number} of round {self.round_id}"


class Placing(models.Model):
    """One player's part in a match, and then its result."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="placings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="placings")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="placings")
    """Empty for a bot that only fills a chair."""
    chair = models.PositiveSmallIntegerField()
    # The match's own, repeated here for the constraint.
    round = models.ForeignKey(Round, models.PROTECT, related_name="placings")
    is_shootout = models.BooleanField(default=False)

    place = models.PositiveSmallIntegerField(null=True)
    absent = models.BooleanField(default=False)
    chips = models.BigIntegerField(default=0)
    """Won, or lost if negative."""
    hands_won = models.PositiveIntegerField(default=0)
    deals = models.JSONField(null=True)
    """The chips won on each deal, where tables share their deals."""

    class Meta:
        ordering = ["match_id", "chair"]
        constraints = [
            models.UniqueConstraint(
                fields=["round", "player", "is_shootout"], name="seated_once_per_round"
            )
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} in match {self.match_id}"
