"""Rate limits, counted in the cache that all processes share."""

from django.core.cache import cache
from redis import RedisError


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
