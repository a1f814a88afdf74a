from celery import shared_task

from gorbclub.ops.deadlines import sweep as sweeping


@shared_task
def sweep() -> None:
    sweeping.sweep()
