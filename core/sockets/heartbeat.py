"""Sends heartbeats to a slice of the listeners at a time, since all at once would delay moves."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, Protocol, Self, TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

SLICE_SIZE = 100
"""How many listeners share their queries. Each query then takes about a millisecond."""
BURST_SIZE = 10
"""How many frames are sent before other tasks get a turn on the event loop."""

_done: ContextVar[set[str]] = ContextVar("done in this cycle")


class HeartbeatListener(Protocol):
    subject: int
    """Listeners with the same subject share what is read, so they are kept together."""

    @classmethod
    async def beat(cls, listeners: Sequence[Self]) -> None:
        """Called every few seconds for each listener, in a slice with others of its class."""


async def run_cycle(listeners: Iterable[HeartbeatListener], seconds: float) -> None:
    """Give each listener one beat, spreading the slices evenly over `seconds`."""
    slices, loop = list(_sliced(listeners)), asyncio.get_running_loop()
    began = loop.time()
    _done.set(set())
    # No slice waits for the one before. Otherwise a busy reader could stretch the cycle until
    # clients took their connections for dead.
    async with asyncio.TaskGroup() as beats:
        for number, one_slice in enumerate(slices, 1):
            beats.create_task(_beat(one_slice))
            await asyncio.sleep(began + seconds * number / len(slices) - loop.time())


async def paced(listeners: Iterable[T]) -> AsyncIterator[T]:
    """Yield the listeners with a pause after each burst, since sending never yields by itself."""
    for number, listener in enumerate(listeners):
        if number and not number % BURST_SIZE:
            await asyncio.sleep(0.001)
        yield listener


def once_per_cycle(names: Collection[str]) -> set[str]:
    """Return the names that no other slice of this cycle has passed in yet."""
    done = _done.get(set())
    fresh = set(names) - done
    done |= fresh
    return fresh


def _sliced(listeners: Iterable[HeartbeatListener]) -> Iterator[list[Any]]:
    by_class = defaultdict(list)
    for listener in listeners:
        by_class[type(listener)].append(listener)
    for alike in by_class.values():
        alike.sort(key=attrgetter("subject"))
        yield from (alike[first : first + SLICE_SIZE] for first in range(0, len(alike), SLICE_SIZE))


async def _beat(listeners: list[Any]) -> None:
    kind = type(listeners[0])
    try:
        await kind.beat(listeners)
    except Exception:
        logger.exception("The heartbeat of %s failed", kind.__name__)
