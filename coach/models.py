from dataclasses import dataclass
from enum import StrEnum

from django.db import models

from accounts.models import Player
from coach.evaluation import Choice
from coach.reasons import Reason, reason_for
from coach.turns import turns_of
from games.models import Hand


@dataclass(frozen=True)
class Decision:
    """A turn with more than one legal action."""

    step: int
    """How many moves had been made before it, which is also its step in the replay."""
    trick: int | None
    """The trick's number, from 1, or None for the call on trump."""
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
        """Whether it counts as the player's error. A move made by the clock does not."""
        return self.choice.is_faulty and not self.by_clock


@dataclass(frozen=True)
class ExplainedDecision(Decision):
    reason: Reason


class Review(models.Model):
    """The coach's analysis of one seat in one hand. The unfinished rows are the work queue."""

    class Status(StrEnum):
        WAITING = "waiting"
        WORKING = "working"
        FINISHED = "finished"
        FAILED = "failed"

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="reviews", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    """The seat's number in the hand record."""
    is_counted = models.BooleanField(default=False)
    """Whether it counts towards luck and skill: its hand came in a batch, and was not picked."""

    asked_at = models.DateTimeField()
    rank = models.PositiveSmallIntegerField(default=0)
    """Its place in its batch, or 0 if it was asked for alone. The lowest is worked on first."""
    due_at = models.DateTimeField(null=True, db_index=True)
    """When a worker may next claim it. It is null once the review has finished or failed."""
    attempts = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)

    total = models.PositiveSmallIntegerField()
    """How many decisions there are to judge."""
    judged = models.JSONField(default=list)
    """The decisions that have been evaluated so far, as dicts."""

    # These are set when it finishes, in antes. `coach.luck` says what each means.
    result = models.FloatField(default=0)
    cards = models.FloatField(default=0)
    given_up = models.FloatField(default=0)

    class Meta:
        # The first index covers a profile's query, which reads a few numbers from thousands of long
        # rows.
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
    def decisions(self) -> list[ExplainedDecision]:
        """The decisions judged so far. Reasons are cheap, so they are found afresh, not stored."""
        sights = {turn.step: turn.sight for turn in turns_of(self.hand, self.seat)}
        found = []
        for each in self.judged:
            choices = [Choice(**choice) for choice in each["choices"]]
            reason = reason_for(sights[each["step"]], choices, each["played"])
            found.append(ExplainedDecision(**each | {"choices": choices, "reason": reason}))
        return found
