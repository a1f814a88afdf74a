"""The optional second factor: an authenticator app, with recovery codes. allauth does the work."""

import re

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import AuditEntry, Club, Member
from accounts.sign_in import sessions
from accounts.sign_in.notices import SECOND_FACTOR_REMOVED
from core.errors import Refusal

SPENT_CODES_KEPT = 10
"""This is more than the number of codes that can be valid at one time."""


class MFAAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, or has been used already."),
    }

    def get_totp_issuer(self) -> str:
        return Club.get().name

    def get_totp_label(self, user: object) -> str:
        return str(user)


def is_on(member: Member) -> bool:
    return Authenticator.objects.filter(user=member).exists()


@transaction.atomic
def spend_code(member: Member, code: str) -> bool:
    """Record an authenticator app's code as used. Returns False if it already was.

    allauth records that only in the cache, which a restart empties.
    """
    apps = Authenticator.objects.filter(user=member, type=Authenticator.Type.TOTP)
    app, digits = apps.select_for_update(no_key=True).first(), re.sub(r"\D", "", code)
    if app is None or digits in (spent := app.data.get("spent_codes", [])):
        return False
    app.data["spent_codes"] = [*spent, digits][-SPENT_CODES_KEPT:]
    app.save(update_fields=["data"])
    return True


def forget(member: Member) -> None:
    Authenticator.objects.filter(user=member).delete()


@transaction.atomic
def remove_lost(member: Member) -> None:
    """Turn off a member's second factor, for the server's owner.

    The lost phone may still be signed in, so all of the member's sessions and tokens end.
    """
    if not is_on(member):
        raise Refusal("no_second_factor", _("This member does not use two-step sign-in."))
    forget(member)
    sessions.end_all(member)
    entry = AuditEntry.objects.create(
        action=AuditEntry.Action.SECOND_FACTOR, player_id=member.player_id
    )
    notices.send(SECOND_FACTOR_REMOVED, [member.player_id], str(entry.pk), reverse("mfa_index"))
