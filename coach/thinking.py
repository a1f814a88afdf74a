"""The coach's way into the process pool."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from core import pool

T = TypeVar("T")

_one_at_a_time = threading.Lock()


def think(function: Callable[..., T], *arguments: Any) -> T:
    """Hints and reviews share one worker, so that bots at live tables always have the other."""
    with _one_at_a_time:
        return pool.compute(function, *arguments)
