from datetime import datetime, timedelta
from typing import TypeVar

from django.db import models
from django.utils import timezone

from accounts.models import Member, Player
from games.models import Commitment, Seat, Table
from tournaments.models.entries import Entry
from tournaments.models.tournaments import Plan, Tournament

M = TypeVar("M", bound=models.Model)


class ReleasedManager(models.Manager[M]):
    """Leaves out the rows of held and void rounds, so that no query can forget to.

    It is the default manager, so `tournament.rounds` and the like use it. `ever_drawn` has every
    row.
    """

    def get_queryset(self) -> models.QuerySet[M]:
        status = "status" if issubclass(self.model, Round) else "round__status"
        return super().get_queryset().filter(**{status: Round.Status.RELEASED})


class Round(models.Model):
    class Status(models.TextChoices):
        HELD = "held"
        """Only organizers see it, and its tournament's `round_number` has yet to reach it."""
        RELEASED = "released"
        VOID = "void"
        """It was replaced by a new draw."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    commitment = models.OneToOneField(Commitment, models.PROTECT, null=True, related_name="+")
    """The commitment that all its tables deal from, if they share their deals."""
    started_at = models.DateTimeField(default=timezone.now)
    paused_ms = models.PositiveBigIntegerField(default=0)
    """How long the whole tournament was paused during this round."""
    finished_at = models.DateTimeField(null=True)
    added_minutes = models.PositiveIntegerField(default=0)
    """The extra time that all its tables were given beyond the time cap."""
    status = models.CharField(max_length=16, choices=Status, default=Status.RELEASED)
    plan = models.ForeignKey(Plan, models.PROTECT, null=True, related_name="+")
    """The format's plan as this draw left it."""
    rounds_planned = models.PositiveSmallIntegerField(null=True)
    """The tournament's length after this draw. It is slow to compute, so the draw stores it."""
    drawn_from = models.CharField(max_length=64, blank=True)
    """A digest of the inputs to a held round's draw. If they change, it is drawn again."""

    objects = ReleasedManager["Round"]()
    ever_drawn = models.Manager["Round"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"],
                condition=~models.Q(status="void"),
                name="one_round_per_number",
            )
        ]

    def __str__(self) -> str:
        return f"round {self.number} of tournament {self.tournament_id}"

    @property
    def clock_started_at(self) -> datetime:
        """The start, moved later by the pauses, so that the round's clock counts only play."""
        return self.started_at + timedelta(milliseconds=self.paused_ms)


class Match(models.Model):
    """The players who share a table in a round. In person, it has no live table."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="matches")
    number = models.PositiveSmallIntegerField()
    advancing = models.PositiveSmallIntegerField(null=True)
    """In a bracket, how many players go on from it."""
    is_shootout = models.BooleanField(default=False)
    """Whether it plays off a tie in the other match with the same number."""
    is_walkover = models.BooleanField(default=False)
    """Whether it went unplayed: too few came for anybody to be out, or a ruling called it off."""
    is_ruled_void = models.BooleanField(default=False)
    """A copy of what the rulings say, for queries from its table. Standings do not use it."""
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="match")
    finished_at = models.DateTimeField(null=True)

    objects = ReleasedManager["Match"]()
    ever_drawn = models.Manager["Match"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round", "number", "is_shootout"], name="one_match_per_number"
            )
        ]
        indexes = [
            models.Index(fields=["round"], condition=models.Q(finished_at=None), name="in_play"),
            models.Index(
                fields=["table"], condition=models.Q(is_ruled_void=True), name="void_matches"
            ),
        ]

    def __str__(self) -> str:
        return f"match {self.number} of round {self.round_id}"

    def is_ruled_on(self) -> bool:
        return self.rulings.filter(reversal=None).exists()

    def is_own_table_of(self, organizer: Member) -> bool:
        """Whether the organizer played in it. Their actions on it are then marked for all."""
        player_id = organizer.player_id
        as_a_substitute = Seat.objects.filter(table__match=self, replaced_by=player_id)
        return (
            Placing.ever_drawn.filter(match=self, player=player_id).exists()
            or as_a_substitute.exists()
        )


def current_matches(tournament: Tournament) -> models.QuerySet[Match]:
    return Match.objects.filter(round__tournament=tournament, round__number=tournament.round_number)


class Placing(models.Model):
    """One player's chair in a match, and later their result."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="placings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="placings")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="placings")
    """Null for a bot that only fills a chair."""
    chair = models.PositiveSmallIntegerField()
    # These two are copied from the match, for the unique constraint.
    round = models.ForeignKey(Round, models.PROTECT, related_name="placings")
    is_shootout = models.BooleanField(default=False)

    place = models.PositiveSmallIntegerField(null=True)
    absent = models.BooleanField(default=False)
    chips = models.BigIntegerField(default=0)
    """Chips won, or lost if negative."""
    tricks = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    deals = models.JSONField(null=True)
    """The chips won on each deal, where tables share their deals."""

    objects = ReleasedManager["Placing"]()
    ever_drawn = models.Manager["Placing"]()

    class Meta:
        ordering = ["match_id", "chair"]
        constraints = [
            models.UniqueConstraint(
                fields=["round", "player", "is_shootout"], name="seated_once_per_round"
            )
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} in match {self.match_id}"
