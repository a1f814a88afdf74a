"""What an organizer does for a suspended member. Anybody else can do it for themselves."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import membership
from accounts.models import AuditEntry, Member
from core.errors import Refusal
from gorbclub.desk.members import closure, data_export

Action = AuditEntry.Action


def fetch(member: Member, reason: str, by: Member) -> Iterator[str]:
    _check(member, by)
    AuditEntry.objects.create(
        organizer=by, action=Action.DATA_EXPORT, player=member.player, reason=reason
    )
    return data_export.json_chunks(member)


@transaction.atomic
def close(member: Member, reason: str, by: Member) -> None:
    member = closure.lock(member)
    if member.closed_at:
        return
    _check(member, by)
    try:
        closure.check(member)
    except Refusal as refusal:  # its message is addressed to the member
        message = _("They are still at a table or in a tournament. Wait until it ends.")
        raise Refusal(refusal.code, message) from None
    closure.close(member, AuditEntry(organizer=by, action=Action.CLOSED_FOR, reason=reason))


def _check(member: Member, by: Member) -> None:
    membership.check_may_manage(by, member)
    if member.is_active:
        raise Refusal("not_suspended", _("This member can sign in and do that themselves."))
