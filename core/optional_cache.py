"""For uses of the cache that play can do without.

They run on the reader and the writer, where each wait for a silent Redis holds up every table.
"""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 3.0
"""After an error, for how long this process does not ask again."""

_retry_at = 0.0


def attempt(use: Callable[[], T]) -> T | None:
    """None if the cache is not answering."""
    global _retry_at
    if time.monotonic() < _retry_at:
        return None
    try:
        return use()
    except RedisError as error:
        _retry_at = time.monotonic() + RETRY_SECONDS
        logger.warning("The cache is not answering, and play goes on without it: %r", error)
        return None
