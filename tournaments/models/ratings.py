"""Stored ratings. They follow from results alone, and save computing them for every page."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, Player
from tournaments.formats.rating import SETTLED_SIGMA, Skill
from tournaments.models.entries import Entry


class StoredSkill(models.Model):
    mu = models.FloatField()
    sigma = models.FloatField()
    tables = models.PositiveIntegerField(_("rated tables"))

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.tables)

    @property
    def number(self) -> int:
        """The rating as it is shown."""
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA


class RatingManager(models.Manager["Rating"]):
    def listed(self) -> models.QuerySet["Rating"]:
        """Return the public list, highest first. Suspended members and bots are left out."""
        # These are few, so it is quicker to leave them out than to look up everybody else.
        suspended = Member.objects.filter(is_active=False).values("player")
        not_people = Player.objects.exclude(kind=Player.Kind.MEMBER)
        shown = self.exclude(player__in=suspended).exclude(player__in=not_people)
        return shown.order_by("-mu", "player")


class Rating(StoredSkill):
    """A member's current rating. They have none until their first rated table."""

    player = models.OneToOneField(
        Player, models.PROTECT, primary_key=True, related_name="rating", verbose_name=_("player")
    )

    objects = RatingManager()

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        indexes = [models.Index(fields=["-mu", "player"], name="highest_ratings")]

    def __str__(self) -> str:
        return str(self.number)


class RatingChange(StoredSkill):
    """A member's rating after one tournament."""

    entry = models.OneToOneField(
        Entry, models.PROTECT, primary_key=True, related_name="rating_change"
    )
    mu_before = models.FloatField()

    def __str__(self) -> str:
        return f"{self.gain:+} for entry {self.entry_id}"

    @property
    def gain(self) -> int:
        """The difference of the rounded ratings, so that the gains on a profile add up."""
        return self.number - round(self.mu_before)


class RatingList(models.Model):
    """A single row, which is locked by whoever writes ratings."""

    rebuilt_at = models.DateTimeField(null=True)
    needs_rebuild = models.BooleanField(default=False)
    """Set by a migration, which cannot compute ratings itself, to rebuild them afterwards."""

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_rating_list")]

    def __str__(self) -> str:
        return "the rating list"
