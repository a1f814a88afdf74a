from django.db import models


class Pulse(models.Model):
    """When the sweep last ran, in a single row. A gap means that the club was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
