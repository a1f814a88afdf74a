"""The sockets' way to read: reads that have queued together share one query of each kind.

This is the DataLoader pattern. A query for 50 rows costs little more than a query for one, and a
whole round of players arrives at once.
"""

import asyncio
import contextvars
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from django.db import Error, InterfaceError, OperationalError, close_old_connections

from core.db.outcomes import Outcome

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Loader = Callable[[Collection[K]], Mapping[K, T]]
_Read = tuple[Loader[Any, Any], Hashable]

MAX_BATCH = 64


class _Queue:
    """One event loop's reads. It lasts for as long as any is waiting."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.waiting: dict[_Read, list[asyncio.Future[Any]]] = {}
        self._batch: dict[_Read, list[asyncio.Future[Any]]] = {}
        self._loop = loop
        # A context of its own, or all would be read in the first asker's language.
        self.serving = loop.create_task(self._serve(), context=contextvars.Context())
        self.serving.add_done_callback(self._give_up)

    async def _serve(self) -> None:
        while self.waiting:
            oldest = list(islice(self.waiting, MAX_BATCH))
            self._batch = {each: self.waiting.pop(each) for each in oldest}
            outcomes: dict[_Read, Outcome] = {}
            try:
                await database_sync_to_async(_load_all)(oldest, outcomes)
            except Exception as error:  # the database is away, so the rest are not tried
                outcomes = dict.fromkeys(oldest, Outcome(failure=error)) | outcomes
            for each, answers in self._batch.items():
                for answer in answers:
                    outcomes[each].settle(answer)
        del _queues[self._loop]  # here and not in the callback, before which another could join

    def _give_up(self, _task: object) -> None:
        """If serving was cut short, nobody is left waiting, and the next read starts afresh."""
        if _queues.get(self._loop) is self:
            del _queues[self._loop]
            for answers in (*self._batch.values(), *self.waiting.values()):
                for answer in answers:
                    Outcome(failure=RuntimeError("the reader was stopped")).settle(answer)


_queues: dict[asyncio.AbstractEventLoop, _Queue] = {}


async def read_one(load_many: Loader[K, T], key: K) -> T:
    """Those who wait together share one call of `load_many`, which must answer every key.

    It must not write: every other read would wait with it for the lock. Those who ask for one key
    share a value, which none of them may change. Nobody joins a read that has begun, so a value is
    never older than the asking.
    """
    loop = asyncio.get_running_loop()
    if loop not in _queues:
        _queues[loop] = _Queue(loop)
    answer: asyncio.Future[T] = loop.create_future()
    _queues[loop].waiting.setdefault((load_many, key), []).append(answer)
    return await answer


async def read(work: Callable[[], T]) -> T:
    """A read that is shared with nobody."""
    return await read_one(lambda _keys: {None: work()}, None)


def _load_all(batch: list[_Read], outcomes: dict[_Read, Outcome]) -> None:
    """A broken connection is replaced once. If the next fails too, that is raised."""
    keys_by_loader = defaultdict(list)
    for load, key in batch:
        keys_by_loader[load].append(key)
    calls, has_broken = deque(keys_by_loader.items()), False
    while calls:
        load, keys = calls.popleft()
        try:
            values = load(keys)
            outcomes.update({(load, key): Outcome(values[key]) for key in keys})
        except Exception as error:
            if isinstance(error, OperationalError | InterfaceError):
                if has_broken:
                    raise
                has_broken = True
                with suppress(Error):
                    close_old_connections()
            if len(keys) > 1:  # one bad row must not fail those who happened to ask beside it
                calls += ((load, [key]) for key in keys)
            else:
                outcomes[load, keys[0]] = Outcome(failure=error)
