"""Reading a long history a little at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

Advance = Callable[[int], object]
"""Is told how many more rows have been dealt with, for a progress bar."""


def unwatched(rows: int) -> None:
    pass


def batches(rows: Iterable[T], size: int, advance: Advance = unwatched) -> Iterator[list[T]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch
        advance(len(batch))


def counted(rows: Iterable[T], advance: Advance, every: int = 1) -> Iterator[T]:
    for batch in batches(rows, every, advance):
        yield from batch
