"""Long jobs beside tables that are playing."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def with_pauses(steps: Iterable[T]) -> Iterator[T]:
    """For a loop that commits each step: between two, it rests as long as the first one took.

    SQLite's lock has no queue, so one transaction straight after another would keep it for good.
    Whoever waits for it, in any process, tries again after about as long as they have waited.
    """
    took = None
    for step in steps:
        if took is not None:
            time.sleep(took)
        began = time.monotonic()
        yield step
        took = time.monotonic() - began
