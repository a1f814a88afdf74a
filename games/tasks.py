from celery import shared_task

from core.task_locks import SweptTask
from games.engine import expert_moves


@shared_task(expires=expert_moves.THINKING_TIMEOUT.seconds)
def think() -> None:
    """Choose the expert bots' moves that will soon be due."""
    _thinking.run(expert_moves.think_ahead)


def enqueue_thinking() -> None:
    _thinking.enqueue()


# However many experts play, they may keep only one thread and one core of a process busy. There is
# no lock across the club, so each worker process can think for a different table.
_thinking = SweptTask(think, is_due=expert_moves.unclaimed_moves)
