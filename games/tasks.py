import logging
import threading

from celery import shared_task

from games.engine import expert_moves

logger = logging.getLogger(__name__)

# However many experts play, they may keep only one thread and one core of a process busy.
_thinking = threading.Lock()


@shared_task(expires=expert_moves.THINKING_TIMEOUT.seconds)
def think() -> None:
    if _thinking.acquire(blocking=False):
        try:
            expert_moves.think_ahead()
        finally:
            _thinking.release()


def enqueue_thinking() -> None:
    """For the sweep, which asks again if the task is lost."""
    try:
        if not _thinking.locked() and expert_moves.unclaimed_moves():
            think.delay()
    except Exception:
        logger.exception("The experts' moves could not be handed out")
