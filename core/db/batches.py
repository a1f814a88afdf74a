"""Reading a long history a little at a time."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

ProgressCallback = Callable[[int], object]
"""Is told how many more rows have been dealt with, for a progress bar."""


def no_progress(rows: int) -> None:
    pass


def batches(
    rows: Iterable[T], size: int, advance: ProgressCallback = no_progress
) -> Iterator[list[T]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch
        advance(len(batch))


def track_progress(rows: Iterable[T], advance: ProgressCallback, every: int = 1) -> Iterator[T]:
    for batch in batches(rows, every, advance):
        yield from batch


# MERGED: Long jobs beside tables that are playing.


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
