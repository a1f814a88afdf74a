"""Limits on how often somebody may do a thing, which say how long to wait."""

from ipaddress import IPv6Address, IPv6Network
from math import ceil
from time import time
from typing import TYPE_CHECKING, cast

from django.core.cache import cache
from django.utils.translation import gettext_lazy as _

from core.errors import Refusal
from core.optional_cache import attempt

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Rate = tuple[int, int]
"""The most attempts in so many seconds, in a window that opens with the first."""

_WAIT = _("Wait a minute, then try again.")


class TooSoonRefusal(Refusal):
    """The same request may succeed in `wait` seconds."""

    def __init__(self, code: str, message: "StrOrPromise", wait: float) -> None:
        super().__init__(code, message)
        self.wait = max(1, ceil(wait))


def enforce(key: str, *rates: Rate, message: "StrOrPromise" = _WAIT) -> None:
    if seconds := hit(key, *rates):
        raise TooSoonRefusal("too_fast", message, seconds)


def hit(key: str, *rates: Rate) -> int:
    """Count one attempt. 0 if it is allowed, or else the seconds until every rate has room."""
    # A club without its limits is better than one that cannot play.
    return attempt(lambda: _count(key, rates)) or 0


def _count(key: str, rates: tuple[Rate, ...]) -> int:
    now, is_refused, full_until = time(), False, []
    for most, seconds in rates:
        window = f"ration:{key}:{seconds}"
        try:
            ends = cast(float, cache.get_or_set(window, now + seconds, seconds))
            counter = f"{window}:{ends}"
            cache.add(counter, 0, seconds)
            # An attempt that one rate has refused does not use up the next.
            used = cache.incr(counter, 0 if is_refused else 1)
        except ValueError:  # the window ended meanwhile
            continue
        is_refused = is_refused or used > most
        if used >= most:
            full_until.append(ends)
    return max(1, ceil(max(full_until) - now)) if is_refused else 0


# MERGED: Whom a limit by address counts as one.


def network_of(address: str) -> str:
    """What a limit by address counts: one IPv6 customer has a whole /64 to choose from."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
