from datetime import datetime

from django.db import models


class WebProcess(models.Model):
    """How far a web process has vouched that its players could move. Clocks count up to there."""

    name = models.CharField(max_length=320, unique=True)
    served_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


def served_until() -> dict[str, datetime]:
    """By the name of each process."""
    return dict(WebProcess.objects.values_list("name", "served_until"))
