from celery import shared_task

from gorbclub.deadlines import sweeping


@shared_task
def sweep() -> None:
    sweeping.sweep()
