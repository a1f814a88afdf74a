import logging
import threading

from celery import shared_task
from django.conf import settings
from django.core.cache import cache

from accounts.emails import delivery

logger = logging.getLogger(__name__)

# However slow the mail server is, it may keep only one of the club's workers busy.
ON_DUTY = "letters:on-duty"
LOCK_TIMEOUT = 120
_sending = threading.Lock()  # for a server so slow that it outlasts the duty


@shared_task
def send_emails() -> None:
    if not _sending.acquire(blocking=False):
        return
    try:
        delivery.send_due()
    finally:
        _sending.release()
    cache.delete(ON_DUTY)  # not after a fault, which the sweep would repeat four times a second


def enqueue_emails() -> None:
    """For the sweep. If the task is lost, its duty runs out and the sweep asks again."""
    try:
        is_due = settings.SENDS_MAIL and not _sending.locked() and delivery.is_any_due()
        if is_due and cache.add(ON_DUTY, True, LOCK_TIMEOUT):
            send_emails.delay()
    except Exception:
        logger.exception("Letters could not be handed out")
