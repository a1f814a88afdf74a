from django.db import models


class Pulse(models.Model):
    """When the sweep last ran, in a single row. A gap means that the club was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class Night(models.Model):
    """When the nightly job is next due and how it last went, in a single row."""

    class Fault(models.TextChoices):
        NO_ROOM = "no_room"
        NO_ACCESS = "no_access"
        OTHER = "other"

    due_at = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0)
    """How often it has been started since it last finished."""
    verified_at = models.DateTimeField(null=True)
    problems = models.PositiveIntegerField(default=0)
    backed_up_at = models.DateTimeField(null=True)
    backup_fault = models.CharField(max_length=16, choices=Fault, blank=True)

    def __str__(self) -> str:
        return self.due_at.isoformat()
