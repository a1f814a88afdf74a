"""A circuit breaker for the uses of Redis that play can do without.

Some of them run on the reader and writer threads, where each wait for a silent Redis holds up every
table.
"""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 3.0
"""How long this process leaves Redis alone after an error."""

_retry_at = 0.0


def attempt(use: Callable[[], T]) -> T | None:
    """Return `use()`, or None if Redis fails now or has failed in the last few seconds."""
    global _retry_at
    if time.monotonic() < _retry_at:
        return None
    try:
        return use()
    except RedisError as error:
        _retry_at = time.monotonic() + RETRY_SECONDS
        logger.warning("The cache is not answering, and play goes on without it: %r", error)
        return None
