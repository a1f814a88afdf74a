"""A member's authenticator app."""

import time

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, hotp_value

SECRET = "GORBGORBGORBGORB"


def code_now(secret=SECRET):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def turn_on(member):
    """Returns the recovery codes."""
    TOTP.activate(member, SECRET)
    return RecoveryCodes.activate(member).get_unused_codes()


def authenticators(member):
    return Authenticator.objects.filter(user=member).count()
