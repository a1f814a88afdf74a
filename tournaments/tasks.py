from celery import shared_task
from django.utils import timezone

from tournaments.rounds import progress


@shared_task
def advance(tournament_id: int) -> None:
    progress.advance(tournament_id)


def hand_out(tournament_id: int) -> None:
    """For the sweep, which cannot wait for a draw. If the task is lost or fails, it asks again."""
    due = progress.due_tournaments().filter(pk=tournament_id)
    if due.update(due_at=timezone.now() + progress.LOOK_AGAIN):
        advance.delay(tournament_id)
