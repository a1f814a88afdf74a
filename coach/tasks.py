import logging
import threading

from celery import shared_task
from django.core.cache import cache

from coach import worker

logger = logging.getLogger(__name__)

# However many reviews are waiting, they may keep only one of the club's workers busy.
ON_DUTY = "reviews:on-duty"
_working = threading.Lock()  # for a machine so slow that a review outlasts the duty


@shared_task
def review_next() -> None:
    """One review to a task, so that a tournament's draw never queues behind a batch."""
    if not _working.acquire(blocking=False):
        return
    try:
        worker.process_next()
    finally:
        _working.release()
    cache.delete(ON_DUTY)  # not after a fault, which the sweep would repeat four times a second
    enqueue_reviews()


def enqueue_reviews() -> None:
    """For the sweep. If the task is lost, its duty runs out and the sweep asks again."""
    try:
        is_due = not _working.locked() and worker.due_reviews().exists()
        if is_due and cache.add(ON_DUTY, True, worker.CLAIM_TIMEOUT.seconds):
            review_next.delay()
    except Exception:
        logger.exception("Reviews could not be handed out")
