"""Setting up, testing, approving and turning off the club's mailbox.

A test talks to a mail server for seconds, so call `set_up` and `send_test` outside a transaction.
"""

from dataclasses import dataclass, field
from email.utils import parseaddr

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts import changes, notices
from accounts.emails import addresses, channel, failures, mail_server
from accounts.emails.failures import Cause, Failure
from accounts.models import AuditEntry, Club, MailFailure, MailServer, Member
from core import rate_limits
from core.errors import Refusal
from gorbclub.desk.mail import providers
from gorbclub.desk.mail.notices import MAIL_OFF, MAIL_SET_UP

Action = AuditEntry.Action

MAX_TESTS = (20, 600)
"""(tests, seconds) for one organizer, so that the club cannot be used to guess passwords."""
_ACTIONS = (Action.MAIL_SET_UP, Action.MAIL_APPROVED, Action.MAIL_OFF)
_WORTH_ANOTHER_PORT = (Cause.BLOCKED, Cause.CLOSED_PORT, Cause.NO_ENCRYPTION)


@dataclass(frozen=True)
class Login:
    address: str
    password: str = field(repr=False)
    host: str
    port: int | None = None
    username: str = ""


@sensitive_variables()
def set_up(login: Login, site_url: str, by: Member) -> str:
    """Send a test email, and use the mailbox only if it goes. Returns its recipient."""
    if settings.SENDS_MAIL:
        raise Refusal(
            "set_on_server", _("Mail is set on the server, and can be changed only there.")
        )
    _count_test(by)
    recipient = addresses.confirmed_address(by) or login.address
    failed: list[Failure] = []
    for port in providers.ports_to_try(login.host, login.port):
        server = MailServer(
            address=login.address,
            host=login.host,
            port=port.number,
            uses_ssl=port.uses_ssl,
            username=login.username or login.address,
            site_url=site_url,
            set_up_by=by,
        )
        mail_server.set_password(server, login.password)
        if not (failure := channel.send_test(mail_server.sender_of(server), recipient)):
            _replace(server, by)
            return recipient
        if failure.cause not in _WORTH_ANOTHER_PORT:
            raise Refusal("mail_failed", str(failure))
        failed.append(failure)
    raise Refusal("mail_failed", str(failed[0]))


def send_test(by: Member) -> str:
    """Send a test email with the settings in use. Returns its recipient."""
    if not mail_server.is_on():
        raise Refusal("mail_off", _("Mail is not set up."))
    _count_test(by)
    try:
        sender = mail_server.current_sender()
    except OSError as error:
        failure: Failure | None = failures.current() or failures.explain(error, None)
        raise Refusal("mail_failed", str(failure)) from None
    recipient = addresses.confirmed_address(by) or parseaddr(sender.address)[1]
    if failure := channel.send_test(sender, recipient):
        if failure.cause is not Cause.RECIPIENT:
            failures.report(failure)
        raise Refusal("mail_failed", str(failure))
    channel.retry_now()
    return recipient


def may_approve(server: MailServer, organizer: Member) -> bool:
    is_anothers = server.set_up_by != organizer and server.set_up_by.is_organizer
    return is_anothers and not mail_server.is_trusted(server)


@transaction.atomic
def approve(server_id: int, by: Member) -> None:
    """Let links into accounts go through the mailbox that `by` was shown, and through no other."""
    _lock()
    server = mail_server.at_desk()
    if server is None or server.pk != server_id:
        raise Refusal("mail_changed", _("The mail settings have just changed. Look at them again."))
    if mail_server.is_trusted(server):
        return
    if not may_approve(server, by):
        raise Refusal("forbidden", _("Another organizer must approve this mailbox."))
    server.approved_by = by
    server.save(update_fields=["approved_by"])
    _record(Action.MAIL_APPROVED, server, by)


@transaction.atomic
def turn_off(by: Member) -> None:
    """Forget the mailbox and its password."""
    _lock()
    if server := MailServer.objects.first():
        entry = _record(Action.MAIL_OFF, server, by)
        server.delete()
        if not settings.SENDS_MAIL:
            channel.drop_pending()
            _tell_the_others(MAIL_OFF, entry, by)


def forget(member: Member) -> None:
    """Erase a closing account's own address, and its password, if they lent it to the club."""
    if not member.email:
        return
    if not AuditEntry.objects.filter(action=Action.MAIL_SET_UP, organizer=member).exists():
        return  # anybody can type the club's address as their own
    logged = AuditEntry.objects.filter(action__in=_ACTIONS, detail__iendswith=f", {member.email}")
    logged.update(detail="")
    edits = AuditEntry.objects.filter(action__in=_ACTIONS, changes__icontains=member.email)
    edits.update(changes="")
    deleted, _kinds = MailServer.objects.filter(
        set_up_by=member, address__iexact=member.email
    ).delete()
    if deleted and not settings.SENDS_MAIL:
        channel.drop_pending()


@transaction.atomic
def _replace(server: MailServer, by: Member) -> None:
    _lock()
    before = MailServer.objects.first()
    edit = changes.write((_("Mail"), _described(before), _described(server))) if before else ""
    MailServer.objects.all().delete()
    server.save()
    Club.objects.update(mail_server=server)
    MailFailure.objects.all().delete()
    channel.retry_now()
    _tell_the_others(MAIL_SET_UP, _record(Action.MAIL_SET_UP, server, by, edit), by)


def _lock() -> None:
    Club.objects.select_for_update(no_key=True).get(pk=Club.get().pk)


def _count_test(by: Member) -> None:
    message = _("Too many test letters. Try again in ten minutes.")
    rate_limits.enforce(f"mail-test:{by.pk}", MAX_TESTS, message=message)


def _record(action: Action, server: MailServer, by: Member, edit: str = "") -> AuditEntry:
    detail = _described(server)[:200]
    return AuditEntry.objects.create(organizer=by, action=action, detail=detail, changes=edit)


def _described(server: MailServer) -> str:
    # The host comes first, so that a long address cannot push it out. The login may be a token.
    return f"{server.host}:{server.port}, {server.address}"


def _tell_the_others(kind: notices.Kind, entry: AuditEntry, by: Member) -> None:
    others = Member.objects.organizers().exclude(pk=by.pk).values_list("player", flat=True)
    notices.send(kind, others, str(entry.pk), reverse("admin:mail"), organizer=by.username)
