from datetime import datetime

from django.db import models

from realtime import prepared


class WebProcess(models.Model):
    """How far a web process has vouched that its players could move. Clocks count up to there."""

    name = models.CharField(max_length=320, unique=True)
    served_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


def served_until() -> dict[str, datetime]:
    """By the name of each process."""
    return dict(_marks())


_marks = prepared.Query(lambda: WebProcess.objects.values_list("name", "served_until"))
