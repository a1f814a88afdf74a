"""Notices by email. A pending letter is a deadline on its notice, so nothing waits in a queue."""

import logging
import smtplib
import time
from contextlib import closing, suppress
from datetime import timedelta
from email.utils import formatdate
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator

from accounts import notices, recipients
from accounts.models import Club, Notice, Topic

logger = logging.getLogger(__name__)

Letter = Notice.Letter

WAITS = [timedelta(minutes=minutes) for minutes in (0.5, 1, 2, 5, 10, 20, 60, 120, 240, 480)]
"""After each failed attempt. A letter that fails once more is given up."""
IN_HAND = timedelta(minutes=10)
"""A letter is one worker's for this long. After it, that worker is given up for lost."""
SHIFT_SECONDS = 5
"""Then the worker is free for other tasks, and the sweep asks again."""
BATCH = 100


def due() -> QuerySet[Notice]:
    return Notice.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def send_due() -> None:
    """Call it with no transaction open: a mail server can take seconds to answer."""
    ids = list(due().values_list("pk", flat=True)[:BATCH])
    if not ids:
        return
    connection = mail.get_connection()
    with suppress(OSError), closing(connection):  # a goodbye that fails changes nothing
        try:
            connection.open()
        except Exception as error:
            logger.warning("The mail server cannot be used, so letters must wait: %r", error)
            _put_off_all()
            return
        until = time.monotonic() + SHIFT_SECONDS
        for pk in ids:
            # A line that has failed once may be dead. The next shift opens another.
            if not _deliver(pk, connection) or time.monotonic() > until:
                return


def _deliver(pk: int, connection: BaseEmailBackend) -> bool:
    """Returns whether all went well."""
    if not due().filter(pk=pk).update(due_at=timezone.now() + IN_HAND):
        return True  # another worker has it
    row = Notice.objects.filter(pk=pk)
    notice = row.select_related("member").first()
    if notice is None:  # the account has just been closed
        return True
    try:
        topic = _topic_if_wanted(notice)
        if topic:
            connection.send_messages([_written(notice, topic)])
    except Exception as error:
        logger.warning("The letter of notice %s was not sent: %r", pk, error)
        _count_failure(row, notice.attempts, is_final=_is_final(error))
        return False
    row.update(letter=Letter.SENT if topic else Letter.DROPPED, due_at=None)
    return True


def _topic_if_wanted(notice: Notice) -> Topic | None:
    kind, member = notices.KINDS[notice.kind], notice.member
    is_wanted = notices.takes_letters(member) and kind.topic in notices.wanted_topics(member)
    return kind.topic if is_wanted and kind.still_holds(notice) else None


def _is_final(error: Exception) -> bool:
    """Whether the server has said that there is no such mailbox."""
    refusals = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else ()
    return any(code >= 500 for code, _text in refusals)


@transaction.atomic
def _put_off_all() -> None:
    """One failure to connect counts for every letter, or each would wait out a timeout."""
    waiting = due()
    for attempts in sorted(set(waiting.values_list("attempts", flat=True))):
        _count_failure(waiting.filter(attempts=attempts), attempts)


def _count_failure(rows: QuerySet[Notice], earlier: int, is_final: bool = False) -> None:
    if is_final or earlier >= len(WAITS):
        given_up = rows.update(attempts=earlier + 1, letter=Letter.FAILED, due_at=None)
        logger.warning("Letters given up: %d", given_up)
    else:
        rows.update(attempts=earlier + 1, due_at=timezone.now() + WAITS[earlier])


def _written(notice: Notice, topic: Topic) -> mail.EmailMessage:
    member, club, site = notice.member, Club.get(), settings.PUBLIC_URL
    unsubscribe = site + reverse("unsubscribe", args=[recipients.unsubscribe_token(member, topic)])
    with translation.override(recipients.language_of(member)), timezone.override(club.time_zone):
        words = notices.words(notice)
        context = {
            "club": club,
            "member": member,
            "words": words,
            "url": site + notice.url,
            "choices": site + reverse("notice_choices"),
            "unsubscribe": unsubscribe,
        }
        body = render_to_string("notices/letter.txt", context)
    headers = {
        # The same on every attempt, so that a mailbox can drop a copy sent after a crash.
        "Message-ID": f"<notice.{notice.pk}.{notice.at:%Y%m%d%H%M%S}@{urlsplit(site).hostname}>",
        "Date": formatdate(timezone.now().timestamp(), usegmt=True),
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = _as_header(f"{club.name}: {words}")
    return mail.EmailMessage(subject, body, to=[member.email], headers=headers)


def _as_header(text: str) -> str:
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    # A mail program would decode whatever follows "=?". A word joiner between the two is unseen.
    return Truncator(line).chars(150).replace("=?", "=\N{WORD JOINER}?")
