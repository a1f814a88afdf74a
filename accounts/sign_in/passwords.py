"""Checking passwords, and what follows from a new one."""

from collections.abc import Sequence

from django.contrib.auth import hashers, password_validation

from accounts.models import Application, Handover, Member
from accounts.sign_in import sessions, tokens

_OLD_ALGORITHM = "pbkdf2_sha256"
"""That of 1.0.0, which takes about ten times as long."""
_HASHES_FOR_A_NAME = 2
"""The member's own, and one that a link has cancelled or that came with an application."""


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django tells its validators of every new password, and not of a mere rehashing."""

    def password_changed(self, password: str, user: Member) -> None:
        """Whoever knew the old one could have made tokens."""
        tokens.revoke_all(user)


def rehash(member: Member, password: str) -> None:
    """Store a right password with today's hasher, unless the member is signed in somewhere.

    Sessions and sockets hold on to the hash, and would take a new one for a new password.
    """
    row = Member.objects.filter(pk=member.pk)
    if not (member.tokens.exclude(used_at=None).exists() or sessions.of(member)):
        rehashed = hashers.make_password(password)
        # It may have been changed, or cancelled by a link, while it was being checked.
        if row.filter(password=member.password).update(password=rehashed):
            member.password = rehashed
            return
    # A second tap may have rehashed it first, and a session with the old hash would end at once.
    for stored in row.exclude(password=member.password).values_list("password", flat=True):
        if hashers.check_password(password, stored):
            member.password = stored


def equalize_timing(checked: Sequence[str]) -> None:
    """Make a wrong password cost the same for any name, whichever hashes it was `checked` against.

    Otherwise the time taken would tell an old account, or an applicant, from an unknown name.
    """
    old = sum(each.startswith(_OLD_ALGORITHM) for each in checked)
    for _ in range(_HASHES_FOR_A_NAME - (len(checked) - old)):
        hashers.make_password("")
    if _has_old_hashes() and not old:
        hashers.make_password("", hasher=_OLD_ALGORITHM)


def _has_old_hashes() -> bool:
    holders = Member.objects, Application.objects, Handover.objects
    return any(each.filter(password__startswith=_OLD_ALGORITHM).exists() for each in holders)
