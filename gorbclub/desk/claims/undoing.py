"""Undoing the approval of a claim that the wrong person made."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import membership, notices
from accounts.membership import PROBATION
from accounts.models import AuditEntry, Member, SignInLink
from accounts.models.members import new_link_salt
from accounts.sign_in import second_factor, sessions
from core.errors import Refusal
from gorbclub.desk.members import avatars, name_changes
from gorbclub.desk.merging import consent

Action = AuditEntry.Action


def approved_at(member: Member) -> datetime | None:
    """When the member's claim was approved, if that can still be undone."""
    recent = AuditEntry.objects.filter(at__gt=timezone.now() - PROBATION)
    decisions = recent.filter(
        player=member.player_id, action__in=[Action.CLAIMED, Action.CLAIM_UNDONE]
    )
    latest = decisions.order_by("at", "pk").last()
    if not latest or latest.action != Action.CLAIMED or member.role != Member.Role.MEMBER:
        return None
    # A merge has brought in an account that was theirs all along, and must not be taken from them.
    merges = recent.filter(action=Action.MERGE_AGREED, player__merged_into=member.player_id)
    return None if merges.exists() else latest.at


def check_may_close(member: Member) -> None:
    """Closing erases the name for good, and it may yet turn out to be somebody else's."""
    if at := approved_at(member):
        message = _("You came in less than a week ago, so this must wait until %(day)s.")
        day = date_format(timezone.localtime(at + PROBATION), "DATETIME_FORMAT")
        raise Refusal("let_in_lately", message % {"day": day})


@transaction.atomic
def undo(member: Member, by: Member) -> bool:
    """End every way into the account, and return whether its name can be claimed again.

    One that has sat at a table has cards to show, so it needs a sign-in link, which has a witness.
    """
    member = membership.lock(member)
    membership.check_open(member)
    if not (since := approved_at(member)):
        raise Refusal("decided", _("There is no approval from the last week to undo."))
    member = _restore_name(member, since, by)
    member.set_unusable_password()
    member.email, member.language, member.link_salt = "", "", new_link_salt()
    if not member.player.seats.exists():
        member.last_login = member.link_used_at = None
    member.save()
    avatars.store(member.player, "")
    second_factor.forget(member)
    member.handovers.all().delete()
    SignInLink.objects.filter(member=member).delete()
    consent.forget(member)
    notices.forget(member)
    sessions.end_all(member)
    AuditEntry.objects.create(organizer=by, action=Action.CLAIM_UNDONE, player_id=member.player_id)
    return member.last_login is None


def _restore_name(member: Member, since: datetime, by: Member) -> Member:
    changes = membership.name_changes_of(member).filter(at__gte=since).order_by("pk")
    if first := changes.filter(action=Action.NAME_CHANGED).first():
        name_changes.rename(member, by, name=first.detail)
        # Sign-ins and imports would take the other person's names for this member's former ones.
        changes.filter(pk__gte=first.pk).update(detail="")
        member.former_names.filter(at__gte=since).delete()
    return membership.lock(member)
