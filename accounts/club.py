"""Changing the club's settings."""

from django.db import transaction
from django.utils.text import capfirst

from accounts.models import AuditEntry, Club, Member
from realtime.consumer import close_sockets


@transaction.atomic
def change(club: Club, changed: list[str], by: Member) -> None:
    """Store only the fields that are named."""
    if changed:
        club.save(update_fields=changed)
        labels = {field.name: str(field.verbose_name) for field in Club._meta.fields}
        detail = ", ".join(capfirst(labels[name]) for name in changed)
        AuditEntry.objects.create(organizer=by, deed=AuditEntry.Deed.CLUB, detail=detail[:200])
    if club.members_only:
        close_sockets(None)
