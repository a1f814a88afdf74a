"""Rate limits, counted in the cache that all processes share."""

from ipaddress import IPv6Address, IPv6Network

from django.core.cache import cache
from redis import RedisError


def network_of(address: str) -> str:
    """What a limit by address counts: one IPv6 customer has a whole /64 to choose from."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def allows(key: str, most: int, seconds: int) -> bool:
    """Count one attempt, in a window that opens with the first."""
    key = f"limit:{key}"
    try:
        cache.add(key, 0, seconds)
        return cache.incr(key) <= most
    except ValueError:  # the window ended between the two calls
        return True
    except RedisError:  # a club without its limits is better than one that cannot play
        return True
