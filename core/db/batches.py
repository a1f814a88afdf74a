"""Helpers for long jobs: working in batches, reporting progress, and pausing for live tables."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

ProgressCallback = Callable[[int], object]
"""Called with the number of rows that have just been processed, to move a progress bar."""


def no_progress(rows: int) -> None:
    """The default `ProgressCallback`, which reports nothing."""


def batches(
    rows: Iterable[T], size: int, advance: ProgressCallback = no_progress
) -> Iterator[list[T]]:
    """Yield lists of up to `size` rows, and report each one after the caller has processed it."""
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch
        advance(len(batch))


def track_progress(rows: Iterable[T], advance: ProgressCallback, every: int = 1) -> Iterator[T]:
    """Yield the rows one by one, and report progress after `every` of them."""
    for batch in batches(rows, every, advance):
        yield from batch


def with_pauses(steps: Iterable[T]) -> Iterator[T]:
    """Yield each step, after sleeping for as long as the caller spent on the one before.

    Use it for a loop that commits each step and may run outside the web process. SQLite's lock has
    no queue: a waiting connection polls it at growing intervals, so back-to-back transactions would
    keep it for good. The pauses leave it free half of the time.

    A job that sends its steps through `writer.write_in_queue` needs only a short, fixed pause,
    because moves already take turns with it in that queue. This one would double its time.
    """
    took = None
    for step in steps:
        if took is not None:
            time.sleep(took)
        began = time.monotonic()
        yield step
        took = time.monotonic() - began
