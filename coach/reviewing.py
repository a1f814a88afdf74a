"""Working a review out. It always comes out the same, so doing it twice does no harm."""

import logging
from dataclasses import asdict
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from coach import judging, luck
from coach.models import Decision, Review
from coach.thinking import think
from coach.turns import Turn, turns_of

logger = logging.getLogger(__name__)

CLAIM = timedelta(seconds=30)
"""After this a review that failed, or whose worker died, is taken up again."""
MOST_ATTEMPTS = 3


def due() -> QuerySet[Review]:
    return Review.objects.filter(due_at__lte=timezone.now())


def work_on_next() -> None:
    """Those asked for alone come first, and then everybody's batches in turn."""
    review = due().select_related("hand__table").order_by("rank", "due_at", "pk").first()
    if review is None:
        return
    unclaimed = due().filter(pk=review.pk)
    if review.attempts >= MOST_ATTEMPTS:
        unclaimed.update(due_at=None)
    elif unclaimed.update(due_at=timezone.now() + CLAIM, attempts=F("attempts") + 1):
        try:
            _work_out(review)
        except Exception:
            logger.exception("Review %s failed", review.pk)


def _work_out(review: Review) -> None:
    hand, unfinished = review.hand, Review.objects.filter(pk=review.pk, finished_at=None)
    turns = turns_of(hand, review.seat)
    judged, given_up = [], 0.0
    for turn in turns:
        if turn.is_forced:
            continue
        decision = _judge(turn, hand.ante)
        judged.append(asdict(decision))
        if decision.choice.shortfall and not turn.by_clock:
            given_up += think(judging.given_up, turn.sight, turn.played, decision.choices[0].action)
        if not review.rank:  # a batch's progress is told in hands, which spares the disk
            unfinished.update(judged=judged)
    result = luck.result_of(hand, review.seat)
    # A горб can end the hand before the seat has had a turn.
    cards = think(judging.worth_of_cards, turns[0].sight) if turns else result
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
    choices = think(judging.choices, turn.sight, ante)
    return Decision(turn.step, trick, str(turn.played), turn.by_clock, choices)
