"""Limits on password attempts, and the log of refused ones.

A member's own devices are counted separately, so a guesser cannot lock the member out of them.
"""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Member
from core import metrics, rate_limits
from core.rate_limits import Rate, network_of

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 5 * 60
MAX_PER_NAME_AND_SOURCE = 8
MAX_PER_NAME = 24
"""This counts all addresses together, but not the member's own devices."""
MAX_PER_ADDRESS = 500
"""This is generous, since a whole club can be behind one router."""
MAX_CHECKS_PER_NAME = 100
"""This counts right passwords too, since each costs a slow hash. Wrong ones cannot reach it."""
DEVICE_KNOWN_SECONDS = 400 * 24 * 3600

Attempt = dict[str, Rate]
"""The counters that one attempt was counted under. Refund them if the password was right."""


def take_attempt(request: HttpRequest, name_key: str, member: Member | None) -> Attempt | None:
    """Count an attempt to give a password. Returns None if a limit refuses it.

    Call it before checking the password, or guesses sent together would all get through.
    """
    taken = _take_guess(request, name_key, member)
    if taken and not _take({f"checks:{name_key}": MAX_CHECKS_PER_NAME}):
        rate_limits.refund(taken)
        return None
    return taken


def _take_guess(request: HttpRequest, name_key: str, member: Member | None) -> Attempt | None:
    if member and request.user == member:
        return _take({f"signed in:{member.pk}": MAX_PER_NAME_AND_SOURCE})
    if (
        member
        and _is_known_device(request, member)
        and (taken := _take({f"known device:{member.pk}": MAX_PER_NAME_AND_SOURCE}))
    ):
        return taken
    address = network_of(request.META.get("REMOTE_ADDR", ""))
    return _take(
        {
            # This comes first, so that a refused flood of invented names makes no new counters.
            f"address:{address}": MAX_PER_ADDRESS,
            f"name at address:{address} {name_key}": MAX_PER_NAME_AND_SOURCE,
            f"name:{name_key}": MAX_PER_NAME,
        }
    )


def log_refusal(request: HttpRequest, member_id: int | None, why: str) -> None:
    """The typed name is never logged, since people type their password there by mistake."""
    metrics.REFUSED_SIGN_INS.inc()
    whom = f"member {member_id}" if member_id else "an unknown name"
    logger.info("Sign-in refused from %s for %s: %s", request.META.get("REMOTE_ADDR"), whom, why)


def remember_device(response: HttpResponseBase, member: Member) -> None:
    """Mark the device as the member's own. That outlasts signing out, but not a new password."""
    response.set_cookie(
        _cookie_name(member),
        _device_proof(member),
        DEVICE_KNOWN_SECONDS,
        path=reverse("account_login"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _take(limits: dict[str, int]) -> Attempt | None:
    rates = {_counter_key(name): (most, WINDOW_SECONDS) for name, most in limits.items()}
    return rates if rate_limits.reserve(rates) else None


def _counter_key(name: str) -> str:
    # It is hashed, since people type their password where the name goes.
    return "guesses:" + salted_hmac(__name__, name, algorithm="sha256").hexdigest()


def _is_known_device(request: HttpRequest, member: Member) -> bool:
    offered = request.COOKIES.get(_cookie_name(member), "")
    return constant_time_compare(offered, _device_proof(member))


def _cookie_name(member: Member) -> str:
    return f"device_{member.pk}"


def _device_proof(member: Member) -> str:
    bound_to = f"{member.pk}:{member.password}"
    return salted_hmac("known device", bound_to, algorithm="sha256").hexdigest()
