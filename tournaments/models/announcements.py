from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournaments import Tournament


class Announcement(models.Model):
    """The organizer's word to everybody in a tournament."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="announcements")
    text = models.CharField(_("announcement"), max_length=300)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def when(self) -> str:
        """The time, and the date too unless that is today."""
        at = timezone.localtime(self.at)
        return date_format(at, "H:i" if at.date() == timezone.localdate() else "j E, H:i")
