from datetime import date, datetime, time, timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.zones import club_zone
from games.models import between
from tournaments.models.tournaments import Tournament

# Catches a mistyped year, and keeps clear of the ends of the calendar.
PLAUSIBLE_DAYS = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 12, 31))]


class Season(models.Model):
    name = models.CharField(pgettext_lazy("of an event", "name"), max_length=80)
    first_day = models.DateField(_("first day"), validators=PLAUSIBLE_DAYS)
    last_day = models.DateField(
        _("last day"),
        validators=PLAUSIBLE_DAYS,
        help_text=_("A tournament counts if it starts on one of these days, by the club's clock."),
    )
    best_of = models.PositiveSmallIntegerField(
        _("best results that count"),
        null=True,
        blank=True,
        validators=between(1, 1000),
        help_text=_("So that missing an evening need not matter. Empty to count them all."),
    )
    closed_at = models.DateTimeField(null=True, editable=False)
    final_tournaments = models.PositiveIntegerField(default=0, editable=False)
    """The number of tournaments that its final leaderboard counts."""

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        ordering = ["-first_day"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    def clean(self) -> None:
        if self.first_day and self.last_day and (objection := self.objection()):
            raise ValidationError(objection)

    def objection(self) -> str | None:
        """Return why its dates cannot work, or None if they can."""
        if self.last_day < self.first_day:
            return gettext("The last day comes before the first.")
        others = Season.objects.exclude(pk=self.pk)
        if other := others.filter(
            first_day__lte=self.last_day, last_day__gte=self.first_day
        ).first():
            return gettext("These dates overlap the season “%(name)s”.") % {"name": other.name}
        return None

    def tournaments(self) -> models.QuerySet[Tournament]:
        """Return the tournaments that count for it, whether or not they have been played."""
        zone, day_after = club_zone(), self.last_day + timedelta(days=1)
        return Tournament.objects.filter(
            counts_for_season=True,
            starts_at__gte=datetime.combine(self.first_day, time(), zone),
            starts_at__lt=datetime.combine(day_after, time(), zone),
        )


class FinalRow(models.Model):
    """A stored row of a closed season's leaderboard. Ids follow the leaderboard's order."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="final_rows")
    player = models.ForeignKey(Player, models.PROTECT, related_name="final_rows")
    place = models.PositiveIntegerField()
    is_shared = models.BooleanField()
    points = models.TextField()
    """An exact fraction, such as 7/3."""
    finishes = models.JSONField()
    countback = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="one_final_row_per_player")
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} in season {self.season_id}"
