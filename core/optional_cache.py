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

REST_SECONDS = 3.0
"""After an error, for how long this process does not ask again."""

_rests_until = 0.0


def attempt(use: Callable[[], T]) -> T | None:
    """None if the cache is not answering."""
    global _rests_until
    if time.monotonic() < _rests_until:
        return None
    try:
        return use()
    except RedisError as error:
        _rests_until = time.monotonic() + REST_SECONDS
        logger.warning("The cache is not answering, and play goes on without it: %r", error)
        return None
