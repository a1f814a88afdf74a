"""A member's authenticator app."""

import hmac
import secrets
import time
from base64 import b32decode

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator

SECRET = "GORBGORBGORBGORB"


def code_now(secret=SECRET):
    """The code that an authenticator app shows, as RFC 6238 defines it."""
    digest = hmac.digest(b32decode(secret), (int(time.time()) // 30).to_bytes(8), "sha1")
    offset = digest[-1] & 0xF
    number = int.from_bytes(digest[offset : offset + 4]) & 0x7FFFFFFF
    return f"{number % 10**6:06}"


def add_app(member, secret=SECRET):
    data = {"secret": get_adapter().encrypt(secret)}
    Authenticator.objects.create(user=member, type=Authenticator.Type.TOTP, data=data)


def turn_on(member):
    """Returns the recovery codes."""
    add_app(member)
    data = {"seed": get_adapter().encrypt(secrets.token_hex(40)), "used_mask": 0}
    kind = Authenticator.Type.RECOVERY_CODES
    return Authenticator.objects.create(user=member, type=kind, data=data).wrap().get_unused_codes()


def authenticators(member):
    return Authenticator.objects.filter(user=member).count()
