from dataclasses import dataclass
from enum import StrEnum

from django.db import models

from accounts.models import Player
from coach.evaluation import Choice
from games.models import Hand


@dataclass(frozen=True)
class Decision:
    """A turn with more than one legal action."""

    step: int
    """How many moves had been made, which is the replay's step."""
    trick: int | None
    """From 1. Empty for the call on trump."""
    played: str
    by_clock: bool
    choices: list[Choice]
    """The best first."""

    @property
    def choice(self) -> Choice:
        return next(each for each in self.choices if each.action == self.played)

    @property
    def mark(self) -> str:
        return "clock" if self.by_clock else self.choice.mark

    @property
    def is_marked(self) -> bool:
        """What the clock did is no mistake of the player's."""
        return self.choice.is_faulty and not self.by_clock


class Review(models.Model):
    """The coach's view of one seat in one hand. Until it is finished, it is the work to be done."""

    class Status(StrEnum):
        WAITING = "waiting"
        WORKING = "working"
        FINISHED = "finished"
        FAILED = "failed"

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="reviews", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    """As the hand record numbers them."""
    is_counted = models.BooleanField(default=False)
    """Its hand was taken in turn and not picked, so it may count towards luck and skill."""

    asked_at = models.DateTimeField()
    rank = models.PositiveSmallIntegerField(default=0)
    """Its place in its batch, or 0 if it was asked for alone. The lowest is worked on first."""
    due_at = models.DateTimeField(null=True, db_index=True)
    """When a worker may next take it up. Empty once it is finished or given up."""
    attempts = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)

    total = models.PositiveSmallIntegerField()
    """How many decisions there are to judge."""
    judged = models.JSONField(default=list)

    # In antes, once it is finished. `luck` says what each means.
    result = models.FloatField(default=0)
    cards = models.FloatField(default=0)
    given_up = models.FloatField(default=0)

    class Meta:
        # A review's row is long, and a profile reads a few numbers from thousands of them.
        indexes = [
            models.Index(
                fields=[
                    "player",
                    "hand",
                    "is_counted",
                    "finished_at",
                    "result",
                    "cards",
                    "given_up",
                ],
                name="luck_and_skill",
            ),
            models.Index(
                fields=["player", "due_at"],
                condition=models.Q(due_at__isnull=False),
                name="reviews_to_do",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["hand", "player"], name="one_review_per_player")
        ]

    def __str__(self) -> str:
        return f"review of seat {self.seat} in hand {self.hand_id}"

    @property
    def status(self) -> Status:
        if self.finished_at:
            return self.Status.FINISHED
        if self.due_at is None:
            return self.Status.FAILED
        return self.Status.WORKING if self.attempts else self.Status.WAITING

    @property
    def done(self) -> int:
        return len(self.judged)

    @property
    def decisions(self) -> list[Decision]:
        return [
            Decision(**each | {"choices": [Choice(**choice) for choice in each["choices"]]})
            for each in self.judged
        ]
