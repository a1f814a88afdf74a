from functools import partial

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

from core.optional_cache import attempt
from tournaments.rounds import progress


@shared_task
def advance(tournament_id: int) -> None:
    attempt(partial(cache.delete, _queued_key(tournament_id)))
    progress.advance(tournament_id)


def enqueue_advance_once(tournament_id: int) -> None:
    """Unless an `advance` is queued and has yet to begin. If that one is lost, the sweep asks."""
    mark = partial(cache.add, _queued_key(tournament_id), True, progress.POLL_INTERVAL.seconds)
    if attempt(mark):
        advance.delay(tournament_id)


def enqueue_advance_if_due(tournament_id: int) -> None:
    """For the sweep, which cannot wait for a draw. If the task is lost or fails, it asks again."""
    due = progress.due_tournaments().filter(pk=tournament_id)
    if due.update(due_at=timezone.now() + progress.POLL_INTERVAL):
        advance.delay(tournament_id)


def _queued_key(tournament_id: int) -> str:
    return f"advance-queued:{tournament_id}"
