"""Handovers, which let a member take their account back after a sign-in link opened it.

The server cannot tell who held the link. So the account's earlier state is stored, and can be
restored by any device that the link signed out or, for a week, with the password that it cancelled.
"""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts import membership, notices
from accounts.emails import addresses
from accounts.membership import PROBATION
from accounts.models import AuditEntry, Handover, Member, SignInLink
from accounts.names import name_key
from accounts.notices import recipients
from accounts.sign_in import second_factor, sessions
from accounts.sign_in.backend import SessionStore
from accounts.sign_in.notices import TAKEN_BACK
from core.errors import Refusal

HANDOVER_KEY = "handover"
"""The session key that holds the id of a handover that this signed-out session may undo."""


def record(member: Member, organizer: Member) -> None:
    """Store the account's state, and turn the member's sessions into claims to restore it.

    Call it under the member's lock, before anything about the account changes.
    """
    handover = member.handovers.create(
        organizer=organizer,
        password=member.password,
        email=member.email,
        is_email_confirmed=bool(addresses.confirmed_address(member)),
        link_used_at=member.link_used_at,
    )
    signed_in = [
        key
        for key, contents in member.sessions().items()
        if contents.get(HASH_SESSION_KEY) == member.get_session_auth_hash()
    ]
    encoded = SessionStore().encode(_claim_to(handover))
    Session.objects.filter(pk__in=signed_in).update(session_data=encoded)


def recent() -> QuerySet[Handover]:
    return Handover.objects.filter(at__gt=timezone.now() - PROBATION)


def check_settled(member: Member) -> None:
    """Refuse for a week after a handover. Call it before an action that cannot be undone."""
    if latest := recent().filter(member=member).order_by("pk").last():
        message = _("This account was opened with a sign-in link, so this must wait until %(day)s.")
        day = date_format(timezone.localtime(latest.at + PROBATION), "DATETIME_FORMAT")
        raise Refusal("let_in_lately", message % {"day": day})


def with_cancelled_passwords(key: str) -> list[Handover]:
    """The handovers of this name key that can still be undone with the cancelled password."""
    handovers = recent().filter(member__is_active=True).select_related("member").order_by("pk")
    return [
        each
        for each in handovers
        if key in _name_keys(each.member)
        # A password chosen in the week after an earlier link may be an organizer's.
        and (not each.link_used_at or each.link_used_at + PROBATION <= each.at)
    ]


def claim(request: HttpRequest, handover: Handover) -> None:
    """Let this browser undo the handover."""
    request.session.flush()
    request.session.update(_claim_to(handover))


def claimed_by(request: HttpRequest) -> Handover | None:
    return Handover.objects.filter(pk=request.session.get(HANDOVER_KEY, 0)).first()


@transaction.atomic
def undo(handover: Handover) -> Member:
    """Undo this handover and any later ones. Returns the member, for the caller to sign in."""
    member = membership.lock(handover.member)
    membership.check_active(member)
    if not member.handovers.filter(pk=handover.pk).exists():
        raise Refusal("taken_back", _("This account has already been taken back."))
    _end(member, member.handovers.filter(pk__gte=handover.pk))
    member.password, member.link_used_at = handover.password, handover.link_used_at
    member.save(update_fields=["password", "link_used_at"])
    addresses.set_address(member, handover.email, is_confirmed=handover.is_email_confirmed)
    second_factor.forget(member)  # a link opens only an account that has no second factor
    SignInLink.objects.filter(member=member).delete()
    recipients.replace_feed(member)
    sessions.end_tokens_and_sockets(member)
    entry = AuditEntry.objects.create(
        action=AuditEntry.Action.TAKEN_BACK, player_id=member.player_id
    )
    names = {"name": member.username, "organizer": handover.organizer.username}
    log = reverse("admin:accounts_auditentry_changelist")
    notices.send_to_organizers(TAKEN_BACK, str(entry.pk), log, **names)
    return member


def settle(member: Member) -> None:
    """End the handovers that a password reset has made needless.

    A reset counts if it came from the server's owner, or through an address that the member had
    before the link.
    """
    settled = member.handovers.all()
    if address := addresses.confirmed_address(member):
        settled = settled.filter(email=address, is_email_confirmed=True)
    _end(member, settled)


def _name_keys(member: Member) -> set[str]:
    """Former names count, or an organizer could hide an account from its member by renaming it."""
    former = membership.name_changes_of(member).values_list("detail", flat=True)
    return {name_key(each) for each in (member.username, *former)}


def _claim_to(handover: Handover) -> dict[str, object]:
    # A claim holds the member's id like a sign-in, so a suspension ends it and a restore keeps it.
    return {SESSION_KEY: str(handover.member_id), HANDOVER_KEY: handover.pk}


def _end(member: Member, handovers: QuerySet[Handover]) -> None:
    if ids := set(handovers.values_list("pk", flat=True)):
        theirs = member.sessions()
        claims = [key for key, contents in theirs.items() if contents.get(HANDOVER_KEY) in ids]
        Session.objects.filter(pk__in=claims).delete()
        handovers.delete()
