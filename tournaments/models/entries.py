from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models.tournaments import Tournament

IS_A_PERSON = models.Q(is_program=False) & ~models.Q(player__kind=Player.Kind.BOT)
"""The same test as `Entry.is_a_person`, for a query."""
EARNED_ITS_PLACE = models.Q(took_part=True, is_disqualified=False)
"""Somebody who never played or was disqualified has a place too, but it wins them no medal."""


class Entry(models.Model):
    """A player's place in a tournament."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    joined_at = models.DateTimeField(default=timezone.now)
    paid = models.PositiveIntegerField()
    lot = models.PositiveBigIntegerField()
    """The last tie-break: the higher wins."""
    is_checked_in = models.BooleanField(default=False)
    is_program = models.BooleanField(default=False)
    """Whether the player had the bot label here. Changing the label later changes no result."""

    retired_at = models.DateTimeField(null=True)
    """When the player left after the start. Withdrawing before the start deletes the entry."""
    is_removed = models.BooleanField(default=False)
    """Whether an organizer took the player out, so that they cannot return."""
    is_disqualified = models.BooleanField(default=False)
    """A copy of what the rulings say, so that queries can filter on it."""
    is_away = models.BooleanField(default=False)
    """Whether the player missed a round and has not yet said that they are back."""

    # These are stored at the finish, so that profiles and seasons need not compute standings.
    place = models.PositiveIntegerField(null=True)
    took_part = models.BooleanField(default=False)
    prize = models.PositiveBigIntegerField(default=0)
    overpaid = models.PositiveBigIntegerField(default=0)
    """The part of a prize that a ruling took away but the wallet could not pay back."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return self.player.shown_name

    @property
    def is_a_person(self) -> bool:
        """Only people count for ratings and seasons."""
        return not (self.is_program or self.player.is_house_bot)

    @property
    def can_be_seated(self) -> bool:
        """Whether the player is in `still_playing` and not away, ignoring disqualification.

        A snapshot applies disqualifications from the rulings, so that they can be previewed.
        """
        return not (self.retired_at or self.is_away or self.is_suspended)

    @cached_property
    def is_suspended(self) -> bool:
        member = getattr(self.player, "member", None)
        return bool(member and not member.is_active)


class WaitingListEntry(models.Model):
    """A place on the waiting list, in order of id. Nothing is paid until it becomes an entry."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="waiting_list")
    player = models.ForeignKey(Player, models.PROTECT, related_name="waits")
    is_checked_in = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_wait_per_player")
        ]

    def __str__(self) -> str:
        return self.player.shown_name

    @property
    def place(self) -> int:
        """The position on the list, counted from 1."""
        return WaitingListEntry.objects.filter(
            tournament=self.tournament_id, pk__lte=self.pk
        ).count()


class KeptApartManager(models.Manager["KeptApart"]):
    def for_tournament(self, tournament_id: int) -> models.QuerySet["KeptApart"]:
        return self.filter(models.Q(tournament=tournament_id) | models.Q(tournament=None))


class KeptApart(models.Model):
    """Two players who should not share a table."""

    one = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    other = models.ForeignKey(
        Player, models.PROTECT, related_name="+", verbose_name=_("other player")
    )
    tournament = models.ForeignKey(
        Tournament,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("tournament"),
        help_text=_("Empty for every tournament."),
    )

    objects = KeptApartManager()

    class Meta:
        verbose_name = _("pair kept apart")
        verbose_name_plural = _("pairs kept apart")
        constraints = [
            models.CheckConstraint(condition=~models.Q(one=models.F("other")), name="two_players")
        ]

    def __str__(self) -> str:
        return f"{self.one}, {self.other}"

    def clean(self) -> None:
        if self.one_id and self.one_id == self.other_id:
            raise ValidationError({"other": _("Choose two different players.")})
