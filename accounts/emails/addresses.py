"""A member's email address. Whoever typed it, it is used only once the member has confirmed it."""

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Member, Recipient

CONFIRMED = Q(reader__confirmed_email=F("email")) & ~Q(email="")
"""Selects the members whose address may be used."""


def confirmed_address(member: Member) -> str:
    """The address that the member's emails may go to, or "" if there is none."""
    addresses = Member.objects.filter(CONFIRMED, pk=member.pk).values_list("email", flat=True)
    return addresses.first() or ""


def unconfirmed_address(member: Member) -> str:
    """The address that waits to be confirmed, or "" if none does."""
    columns = "email", "reader__confirmed_email", "reader__new_email"
    stored, confirmed, new = Member.objects.values_list(*columns).get(pk=member.pk)
    return new or ("" if stored == confirmed else stored)


@transaction.atomic
def set_address(member: Member, address: str, *, is_confirmed: bool) -> None:
    """Replace the address at once, and forget any other that waited to be confirmed."""
    member.email = address
    member.save(update_fields=["email"])
    state = {"confirmed_email": address if is_confirmed else "", "new_email": ""}
    Recipient.objects.update_or_create(member=member, defaults=state)


def cancel_change(member: Member) -> None:
    Recipient.objects.filter(member=member).update(new_email="")
