from django.db import models

from tournaments.models.tournaments import Tournament


class Alarm(models.Model):
    """When a tournament's players are to be reminded of it."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="alarm"
    )
    # The times that it was set for, by which a move is noticed.
    starts_at = models.DateTimeField()
    check_in_at = models.DateTimeField(null=True)

    has_reminded = models.BooleanField(default=False)
    has_called_to_check_in = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return str(self.tournament_id)
