"""Email as a channel of the outbox. A batch goes through one connection to the mail server."""

import logging
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import outbox
from accounts.emails import addresses, failures, mail_server, messages, smtp_replies
from accounts.emails.failures import Failure
from accounts.emails.mail_server import Sender
from accounts.models import Delivery, MailFailure, Member
from accounts.notices.topics import EMAIL
from accounts.outbox import Outcome, Outcomes, Status, Trouble

logger = logging.getLogger(__name__)

MAX_RUN_SECONDS = 5
"""After this long the batch ends, so that a password reset need not wait for the rest of it."""


class EmailChannel(outbox.Channel):
    name = EMAIL
    batch_size = 100

    def is_on(self) -> bool:
        return mail_server.is_on()

    def targets(self, members: Collection[int]) -> Iterable[tuple[int, str]]:
        """The target is the member, whose address is looked up as the email is sent."""
        reachable = Member.objects.filter(addresses.CONFIRMED, pk__in=members)
        return [(pk, str(pk)) for pk in reachable.order_by("pk").values_list("pk", flat=True)]

    def send(self, batch: Sequence[Delivery]) -> Iterator[Outcomes]:
        sender = None
        with suppress(OSError), ExitStack() as stack:  # a failure to close changes nothing
            try:
                sender = mail_server.current_sender()
                stack.enter_context(closing(sender.connection)).open()
            except Exception as error:
                # It counts against the whole batch, or each email would wait out a timeout.
                yield dict.fromkeys(batch, _retry(failures.explain(error, sender)))
                return
            until = time.monotonic() + MAX_RUN_SECONDS
            for delivery in batch:
                outcome = _send_one(delivery, sender)
                yield {delivery: outcome}
                if outcome.status == Status.SENT:
                    _clear_failure()
                # A connection that has failed once may be dead. The next batch opens another.
                if outcome.reason or time.monotonic() > until:
                    return

    def troubles(self) -> Iterator[Trouble]:
        if failure := failures.current():
            text = _("A letter could not be sent.")
            yield Trouble(f"{text} {failure}", reverse("admin:mail"))


def send_test(sender: Sender, address: str) -> Failure | None:
    """Send a test email now, outside the outbox. Returns why it failed, if it did."""
    message = messages.test_letter(sender, address)
    try:
        sender.connection.open()
        sender.connection.send_messages([message])
    except Exception as error:
        return failures.explain(error, sender)
    finally:
        with suppress(OSError):
            sender.connection.close()
    return None


def retry_now() -> None:
    """Stop waiting between attempts, since a test letter has just gone."""
    outbox.retry_now(outbox.pending(EMAIL))
    _clear_failure()


def drop_pending() -> None:
    """Drop the unsent emails, or they would all go whenever mail is next set up."""
    outbox.drop(outbox.pending(EMAIL))
    MailFailure.objects.all().delete()


def _send_one(delivery: Delivery, sender: Sender) -> Outcome:
    # While the earlier ones went, the account may have been closed or this email replaced.
    current = outbox.pending(EMAIL).select_related("member").filter(pk=delivery.pk).first()
    message = None
    try:
        if not (message := current and messages.compose(current, sender)):
            return Outcome.dropped()
        sender.connection.send_messages([message])
    except Exception as error:
        failure = failures.explain(error, sender, message.to[0] if message else "")
        if not smtp_replies.is_no_such_mailbox(error):
            return _retry(failure)
        logger.warning("Member %s has no such mailbox", delivery.member_id)
        return Outcome.failed(failure.reason or failure.cause)
    return Outcome.sent()


def _retry(failure: Failure) -> Outcome:
    failures.report(failure)
    return Outcome.retry(failure.reason or failure.cause)


def _clear_failure() -> None:
    """One success is not proof: a server that refuses to relay may still take its own domain's."""
    if MailFailure.objects.exists() and not outbox.pending(EMAIL).filter(attempts__gt=0).exists():
        MailFailure.objects.all().delete()


outbox.register(EmailChannel())
