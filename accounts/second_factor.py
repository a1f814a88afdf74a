"""The optional second factor: an authenticator app, with recovery codes. allauth does the work."""

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import sessions
from accounts.models import AuditEntry, Club, Member
from realtime.refusals import Refusal


class Adapter(DefaultMFAAdapter):
    def get_totp_issuer(self) -> str:
        return Club.get().name

    def get_totp_label(self, user: object) -> str:
        return str(user)


def is_on(member: Member) -> bool:
    return Authenticator.objects.filter(user=member).exists()


def forget(member: Member) -> None:
    Authenticator.objects.filter(user=member).delete()


@transaction.atomic
def remove_lost(member: Member) -> None:
    """Only for the server's owner. The lost phone may still be signed in, so every sign-in ends."""
    if not is_on(member):
        raise Refusal("no_second_factor", _("This member does not use two-step sign-in."))
    forget(member)
    sessions.end_all(member)
    AuditEntry.objects.create(deed=AuditEntry.Deed.SECOND_FACTOR, player_id=member.player_id)
