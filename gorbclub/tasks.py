from celery import shared_task

import gorbclub.ops.deadlines.sweep


@shared_task
def sweep() -> None:
    """Meet every deadline that is due. Beat queues this four times a second."""
    gorbclub.ops.deadlines.sweep.sweep()
