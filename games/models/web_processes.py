from datetime import datetime

from django.db import models


class WebProcess(models.Model):
    """The time up to which a web process is known to have taken moves. Clocks count up to there."""

    name = models.CharField(max_length=320, unique=True)
    served_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


def served_until() -> dict[str, datetime]:
    """Return that time for each web process, by name."""
    return dict(WebProcess.objects.values_list("name", "served_until"))
