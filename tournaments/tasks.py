from celery import shared_task

from tournaments import progress


@shared_task
def advance(tournament_id: int) -> None:
    progress.advance(tournament_id)
