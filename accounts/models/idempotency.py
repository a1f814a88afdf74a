from django.db import models
from django.utils import timezone

from accounts.models.members import Member


class IdempotencyKey(models.Model):
    """An API write that had an `Idempotency-Key`. The row commits together with the write."""

    member = models.ForeignKey(
        Member, models.CASCADE, related_name="idempotency_keys", db_index=False
    )
    key = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    outcome = models.JSONField(null=True)
    """What a repeat needs for its answer, such as the code of the table that was opened."""
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "gorbclub_idempotencykey"  # backups know the table by this name
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="done_once")]

    def __str__(self) -> str:
        return self.key
