"""Rate limits, counted in the cache that all processes share."""

from django.core.cache import cache


def allows(key: str, most: int, seconds: int) -> bool:
    """Count one attempt, in a window that opens with the first."""
    key = f"limit:{key}"
    cache.add(key, 0, seconds)
    try:
        return cache.incr(key) <= most
    except ValueError:  # the window ended between the two calls
        return True
