from typing import Any

from django.db import models


class Plan(models.Model):
    """What a format keeps between rounds: a bracket, or the seating of rounds to come.

    It grows with the field, so it has a row of its own. As a column of a round or a tournament it
    would be decoded once for every match or entry joined to them. It is never changed.
    """

    content = models.JSONField()

    def __str__(self) -> str:
        return f"plan {self.pk}"

    @classmethod
    def of(cls, content: Any) -> "Plan | None":
        return None if content is None else cls.objects.create(content=content)
