"""Joining by invitation. An invited newcomer needs no approval."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import membership
from accounts.models import AuditEntry, Invitation, Member
from core.errors import Refusal

SPENT = _("This invitation has expired, been used up or been revoked.")


@transaction.atomic
def invite(note: str, max_uses: int, days: int, by: Member) -> Invitation:
    expires_at = timezone.now() + timedelta(days=days)
    people = ngettext("for %(count)d person", "for %(count)d people", max_uses)
    detail = f"{note}, {people % {'count': max_uses}}"
    AuditEntry.objects.create(organizer=by, action=AuditEntry.Action.INVITED, detail=detail)
    return Invitation.objects.create(note=note, max_uses=max_uses, expires_at=expires_at)


@transaction.atomic
def revoke(invitation: Invitation, by: Member) -> None:
    if Invitation.objects.filter(pk=invitation.pk, is_revoked=False).update(is_revoked=True):
        AuditEntry.objects.create(
            organizer=by, action=AuditEntry.Action.UNINVITED, detail=invitation.note
        )


def find_valid(code: str) -> Invitation | None:
    invitation = Invitation.objects.filter(code=code).first() if code else None
    return invitation if invitation and invitation.works else None


@transaction.atomic
def accept(code: str, newcomer: Member) -> Member:
    invitation = Invitation.objects.select_for_update(no_key=True).filter(code=code).first()
    if invitation is None or not invitation.works:
        raise Refusal("invitation_spent", SPENT)
    invitation.uses += 1
    invitation.save(update_fields=["uses"])
    return membership.enrol(newcomer)
