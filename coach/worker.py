"""Computes the reviews that are due. The result is deterministic, so a repeat is harmless."""

import logging
import threading
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import F, QuerySet
from django.utils import timezone

from coach import evaluation, luck
from coach.models import Decision, Review
from coach.turns import Turn, turns_of
from core import pool

logger = logging.getLogger(__name__)

CLAIM_TIMEOUT = timedelta(seconds=30)
"""After this long, a review that failed, or whose worker died, is due again."""
MAX_ATTEMPTS = 3


def due_reviews() -> QuerySet[Review]:
    return Review.objects.filter(due_at__lte=timezone.now())


def process_next() -> None:
    """Claim and compute one review. Single requests come first, and then the batches in turn."""
    review = due_reviews().select_related("hand__table").order_by("rank", "due_at", "pk").first()
    if review is None:
        return
    unclaimed = due_reviews().filter(pk=review.pk)
    if review.attempts >= MAX_ATTEMPTS:
        unclaimed.update(due_at=None)
    elif unclaimed.update(due_at=timezone.now() + CLAIM_TIMEOUT, attempts=F("attempts") + 1):
        try:
            _compute_review(review)
        except Exception:
            logger.exception("Review %s failed", review.pk)


def _compute_review(review: Review) -> None:
    hand, unfinished = review.hand, Review.objects.filter(pk=review.pk, finished_at=None)
    turns = turns_of(hand, review.seat)
    judged, given_up = [], 0.0
    for turn in turns:
        if turn.is_forced:
            continue
        decision = _judge(turn, hand.ante)
        judged.append(asdict(decision))
        if decision.choice.shortfall and not turn.by_clock:
            given_up += compute_in_pool(
                evaluation.given_up, turn.sight, turn.played, decision.choices[0].action
            )
        if not review.rank:  # a batch shows its progress in hands, so it needs no write here
            unfinished.update(judged=judged)
    result = luck.result_of(hand, review.seat)
    # A горб can end the hand before the seat has had a turn.
    cards = compute_in_pool(evaluation.worth_of_cards, turns[0].sight) if turns else result
    unfinished.update(
        judged=judged,
        result=result / hand.ante,
        cards=cards / hand.ante,
        given_up=given_up / hand.ante,
        due_at=None,
        finished_at=timezone.now(),
    )


def _judge(turn: Turn, ante: int) -> Decision:
    public = turn.sight.public
    trick = None if public.to_ask else len(public.taken) + 1
    choices = compute_in_pool(evaluation.choices, turn.sight, ante)
    return Decision(turn.step, trick, str(turn.played), turn.by_clock, choices)


T = TypeVar("T")

_one_at_a_time = threading.Lock()


def compute_in_pool(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function of `evaluation` in the process pool, one call at a time.

    Hints and reviews thus share one worker, and bots at live tables always have the other.
    """
    with _one_at_a_time:
        return pool.compute(function, *arguments)
