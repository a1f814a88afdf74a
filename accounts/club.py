"""Changing the club's settings."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from accounts import changes
from accounts.models import HOUSE_RULES, AuditEntry, Club, Member
from core.errors import Refusal
from core.sockets.consumer import close_sockets

NOT_OPEN = _("Turn off “Members only” to let anybody join.")

house_rules_changed = Signal()
"""Sent in the transaction of the change, with the choices `before` and `after` it."""


@transaction.atomic
def change(club: Club, changed: list[str], by: Member) -> None:
    """Save the `changed` fields. Turning on members-only changes open joining to approval."""
    stored = Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    for name in {"members_only", "joining", *HOUSE_RULES} - {*changed}:
        setattr(club, name, getattr(stored, name))
    if club.members_only and club.joining == Club.Joining.OPEN:
        if "joining" in changed:
            raise Refusal("members_only", NOT_OPEN)
        if "members_only" in changed:
            club.joining, changed = Club.Joining.APPROVAL, [*changed, "joining"]
    if changed:
        club.save(update_fields=changed)
        AuditEntry.objects.create(
            organizer=by,
            action=AuditEntry.Action.CLUB,
            changes=changes.between(stored, club, changed),
        )
    if club.house_rules() != stored.house_rules():
        house_rules_changed.send(Club, before=stored.house_rules(), after=club.house_rules())
    if club.members_only:
        close_sockets(None)  # those of everybody who is not signed in
