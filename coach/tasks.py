from celery import shared_task

from coach import worker
from core.task_locks import SweptTask


@shared_task
def review_next() -> None:
    """Compute only one review, so that a tournament's draw never queues behind a whole batch."""
    _reviews.run(worker.process_next)
    enqueue_reviews()


def enqueue_reviews() -> None:
    _reviews.enqueue()


# However many reviews are waiting, they may keep only one of the club's workers busy.
_reviews = SweptTask(
    review_next,
    is_due=lambda: worker.due_reviews().exists(),
    lock_timeout=worker.CLAIM_TIMEOUT.seconds,
)
