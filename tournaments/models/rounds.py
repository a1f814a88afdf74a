from datetime import datetime, timedelta
from typing import TypeVar

from django.db import models
from django.utils import timezone

from accounts.models import Member, Player
from games.models import Commitment, Seat, Table
from tournaments.models.entries import Entry
from tournaments.models.plans import Plan
from tournaments.models.tournaments import Tournament

M = TypeVar("M", bound=models.Model)


class Released(models.Manager[M]):
    """Leaves out whatever belongs to a held or a void round, so that no reader can forget to.

    It is the default, and so serves `tournament.rounds` and the like. `ever_drawn` has every row.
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
        """It was drawn again."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    commitment = models.OneToOneField(Commitment, models.PROTECT, null=True, related_name="+")
    """What all its tables deal from, if they share their deals."""
    started_at = models.DateTimeField(default=timezone.now)
    paused_ms = models.PositiveBigIntegerField(default=0)
    """For how long the whole tournament was paused in it."""
    finished_at = models.DateTimeField(null=True)
    added_minutes = models.PositiveIntegerField(default=0)
    """Given to all its tables, beyond the time cap."""
    status = models.CharField(max_length=16, choices=Status, default=Status.RELEASED)
    plan = models.ForeignKey(Plan, models.PROTECT, null=True, related_name="+")
    """The format's plan as this draw left it."""
    rounds_planned = models.PositiveSmallIntegerField(null=True)
    """How many the tournament will have, by this draw. Worked out with it, since that is slow."""
    drawn_from = models.CharField(max_length=64, blank=True)
    """A digest of what a held round's seating rests on. If that changes, it is drawn again."""

    objects = Released["Round"]()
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
        """Later than its start by the pauses, so that its clock counts only play."""
        return self.started_at + timedelta(milliseconds=self.paused_ms)


class Match(models.Model):
    """The players who meet in a round. It needs no live table: cards can be real."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="matches")
    number = models.PositiveSmallIntegerField()
    advancing = models.PositiveSmallIntegerField(null=True)
    """How many go on from it, in a bracket."""
    is_shootout = models.BooleanField(default=False)
    """It plays off a tie in the other match of its number."""
    is_walkover = models.BooleanField(default=False)
    """It was not played: too few came for anybody to be out, or a ruling called it off."""
    is_ruled_void = models.BooleanField(default=False)
    """For those who come from its table and cannot read rulings. Standings do not use it."""
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="match")
    finished_at = models.DateTimeField(null=True)

    objects = Released["Match"]()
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
        """What she does about a table where she has had a chair is marked for all to see."""
        her = organizer.player_id
        as_a_substitute = Seat.objects.filter(table__match=self, replaced_by=her)
        return (
            Placing.ever_drawn.filter(match=self, player=her).exists() or as_a_substitute.exists()
        )


def current_matches(tournament: Tournament) -> models.QuerySet[Match]:
    return Match.objects.filter(round__tournament=tournament, round__number=tournament.round_number)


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
    tricks = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    deals = models.JSONField(null=True)
    """The chips won on each deal, where tables share their deals."""

    objects = Released["Placing"]()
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
