from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from tournaments.models.entries import Entry
from tournaments.models.rounds import Match
from tournaments.models.tournaments import Tournament

MAX_POINTS = Decimal(99)


class Ruling(models.Model):
    """An organizer's decision, applied to the results whenever standings are computed.

    It is never edited. A reversal undoes it.
    """

    class Kind(models.TextChoices):
        POINTS = "points", _("Penalty or bonus")
        RESULT = "result", _("Corrected result")
        VOID = "void", _("Voided table")
        DISQUALIFICATION = "disqualification", _("Disqualification")
        REVERSAL = "reversal", _("Reversal")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rulings")
    kind = models.CharField(max_length=16, choices=Kind)
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="rulings")
    points = models.DecimalField(
        _("points"),
        max_digits=4,
        decimal_places=2,
        default=Decimal(0),
        validators=[MinValueValidator(-MAX_POINTS), MaxValueValidator(MAX_POINTS)],
    )
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="rulings")
    results = models.JSONField(null=True)
    """By chair: `place`, `absent`, `chips`, `tricks`, `hands_won`. Omitted ones stay as played."""
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")

    reason = models.CharField(_("reason"), max_length=200)
    organizer = models.ForeignKey(
        Member, models.PROTECT, related_name="+", verbose_name=_("organizer")
    )
    is_own_table = models.BooleanField(_("own table"), default=False)
    """Whether the organizer played at the table, or with the player, that it concerns."""
    is_own_result = models.BooleanField(_("own place or prize"), default=False)
    """Whether it moved the organizer in the standings, or changed their prize."""
    at = models.DateTimeField(_("time"), default=timezone.now)
    token = models.CharField(max_length=20)
    """The form's token, so that a form sent twice makes one ruling."""

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "token"], name="ruled_once"),
            models.CheckConstraint(condition=~models.Q(reason=""), name="rulings_have_reasons"),
        ]

    def __str__(self) -> str:
        return f"ruling {self.pk} in tournament {self.tournament_id}"

    @property
    def subject(self) -> "Ruling":
        """The ruling that names the player or the table: this one, or the one that it reverses."""
        return self.reverses or self


class Call(models.Model):
    """A player's call for the organizer. Each player may make one in a tournament."""

    entry = models.OneToOneField(Entry, models.PROTECT, related_name="call")
    match = models.ForeignKey(Match, models.PROTECT, related_name="calls")
    text = models.CharField(_("what is wrong"), max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)
    answer = models.CharField(_("answer"), max_length=200, blank=True)

    def __str__(self) -> str:
        return f"call of entry {self.entry_id}"
