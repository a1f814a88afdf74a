"""Limits on password attempts, and the log of refused ones.

A member's own devices are counted separately, so a guesser cannot lock the member out of them.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Member
from core import metrics
from core.rate_limits import network_of

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 5 * 60
MAX_PER_NAME_AND_SOURCE = 8
MAX_PER_NAME = 24
"""From all addresses together. A member's own devices are counted apart."""
MAX_PER_ADDRESS = 500
"""Wide, since a whole club can be behind one router."""
MAX_CHECKS_PER_NAME = 100
"""Right passwords too, since each costs a slow hash. Wrong ones alone cannot reach it."""
DEVICE_KNOWN_SECONDS = 400 * 24 * 3600


def take_attempt(request: HttpRequest, name_key: str, member: Member | None) -> list[str] | None:
    """The counters that now hold this attempt, or None if it is refused.

    It is counted before the password is checked, or guesses sent together would all get through.
    """
    taken = _take_guess(request, name_key, member)
    if taken and not _take({f"checks:{name_key}": MAX_CHECKS_PER_NAME}):
        give_back(taken)
        return None
    return taken


def _take_guess(request: HttpRequest, name_key: str, member: Member | None) -> list[str] | None:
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
            f"name at address:{address} {name_key}": MAX_PER_NAME_AND_SOURCE,
            f"address:{address}": MAX_PER_ADDRESS,
            f"name:{name_key}": MAX_PER_NAME,
        }
    )


def give_back(counters: Sequence[str]) -> None:
    for counter in counters:
        with suppress(ValueError):  # its window has ended meanwhile
            if cache.decr(counter) < 0:  # the same, as Redis shows it: see `_count`
                cache.delete(counter)


def log_refusal(request: HttpRequest, member_id: int | None, why: str) -> None:
    """The typed name is never logged, since people type their password there by mistake."""
    metrics.REFUSED_SIGN_INS.inc()
    whom = f"member {member_id}" if member_id else "an unknown name"
    logger.info("Sign-in refused from %s for %s: %s", request.META.get("REMOTE_ADDR"), whom, why)


def remember_device(response: HttpResponseBase, member: Member) -> None:
    """The cookie outlasts signing out, and means nothing once the password has changed."""
    response.set_cookie(
        _cookie_name(member),
        _device_proof(member),
        DEVICE_KNOWN_SECONDS,
        path=reverse("account_login"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _take(limits: dict[str, int]) -> list[str] | None:
    # Not through `rate_limits`, which lets everybody through while the cache is down.
    taken: list[str] = []
    for name, most in limits.items():
        # Keyed, since people type their password where the name goes.
        counter = "guesses:" + salted_hmac(__name__, name, algorithm="sha256").hexdigest()
        taken.append(counter)
        if _count(counter) > most:
            give_back(taken)
            return None
    return taken


def _count(counter: str) -> int:
    while not cache.add(counter, 1, WINDOW_SECONDS):
        with suppress(ValueError):  # its window has ended meanwhile
            count: int = cache.incr(counter)
            if count <= 1:  # Redis makes a counter that has just ended anew, and with no end
                cache.touch(counter, WINDOW_SECONDS)
            return count
    return 1


def _is_known_device(request: HttpRequest, member: Member) -> bool:
    offered = request.COOKIES.get(_cookie_name(member), "")
    return constant_time_compare(offered, _device_proof(member))


def _cookie_name(member: Member) -> str:
    return f"device_{member.pk}"


def _device_proof(member: Member) -> str:
    bound_to = f"{member.pk}:{member.password}"
    return salted_hmac("known device", bound_to, algorithm="sha256").hexdigest()
