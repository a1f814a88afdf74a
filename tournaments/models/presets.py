from django.db import models

from tournaments.models.terms import TournamentSettings


class ClubPreset(TournamentSettings):
    """A tournament's settings that an organizer saved, to schedule more like it."""

    weekday = models.PositiveSmallIntegerField()
    """Monday is 0."""
    local_time = models.TimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name"], name="one_preset_per_name")]
