"""Heartbeats, a few listeners at a time: all at once would hold up every move for as long."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, Protocol, Self, TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

SLICE = 100
"""Listeners that share their queries, each of which then takes about a millisecond."""
BURST = 10
"""Frames that are sent before the event loop is given back."""

_done: ContextVar[set[str]] = ContextVar("done in this round")


class Beating(Protocol):
    subject: int
    """Listeners with the same subject share what is read, so they are kept together."""

    @classmethod
    async def beat(cls, listeners: Sequence[Self]) -> None:
        """Called for each listener every few seconds, beside some others of its class."""


async def run_round(listeners: Iterable[Beating], seconds: float) -> None:
    """Give each listener one beat, in slices that are spread evenly over so long."""
    slices, loop = list(_sliced(listeners)), asyncio.get_running_loop()
    began = loop.time()
    _done.set(set())
    # No slice waits for the last, or a busy reader would stretch a round past a client's patience.
    async with asyncio.TaskGroup() as beats:
        for number, some in enumerate(slices, 1):
            beats.create_task(_beat(some))
            await asyncio.sleep(began + seconds * number / len(slices) - loop.time())


async def paced(listeners: Iterable[T]) -> AsyncIterator[T]:
    """Sending never waits, so it takes a pause to let a move in between."""
    for number, listener in enumerate(listeners):
        if number and not number % BURST:
            await asyncio.sleep(0.001)
        yield listener


def once_a_round(names: Collection[str]) -> set[str]:
    """Those that no other slice of this round has asked about."""
    done = _done.get(set())
    fresh = set(names) - done
    done |= fresh
    return fresh


def _sliced(listeners: Iterable[Beating]) -> Iterator[list[Any]]:
    by_class = defaultdict(list)
    for listener in listeners:
        by_class[type(listener)].append(listener)
    for alike in by_class.values():
        alike.sort(key=attrgetter("subject"))
        yield from (alike[first : first + SLICE] for first in range(0, len(alike), SLICE))


async def _beat(listeners: list[Any]) -> None:
    kind = type(listeners[0])
    try:
        await kind.beat(listeners)
    except Exception:
        logger.exception("The heartbeat of %s failed", kind.__name__)
