"""Database reads for sockets. Reads that are waiting together share one query of each kind.

This is the DataLoader pattern. A query for 50 rows costs little more than a query for one, and a
whole round of players connects at once.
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
    """The reads that are waiting on one event loop. It exists only while there are any."""

    def __init__(self, loop: asyncio.AbstractEventLoop, slow: bool) -> None:
        self.waiting: dict[_Read, list[asyncio.Future[Any]]] = {}
        self._batch: dict[_Read, list[asyncio.Future[Any]]] = {}
        self._key = (loop, slow)
        self._load_all = database_sync_to_async(_load_all, thread_sensitive=not slow)
        # The task gets an empty context, or every read would use the first caller's language.
        self.serving = loop.create_task(self._serve(), context=contextvars.Context())
        self.serving.add_done_callback(self._fail_waiting)

    async def _serve(self) -> None:
        while self.waiting:
            oldest = list(islice(self.waiting, MAX_BATCH))
            self._batch = {each: self.waiting.pop(each) for each in oldest}
            outcomes: dict[_Read, Outcome] = {}
            try:
                await self._load_all(oldest, outcomes)
            except Exception as error:  # the database is down, so the rest are not tried
                outcomes = dict.fromkeys(oldest, Outcome(failure=error)) | outcomes
            for each, futures in self._batch.items():
                for future in futures:
                    outcomes[each].resolve(future)
        # This cannot wait for the done callback, since another read could join before that runs.
        del _queues[self._key]

    def _fail_waiting(self, _task: object) -> None:
        """If the task was cancelled or crashed, fail its reads, so that the next starts afresh."""
        if _queues.get(self._key) is self:
            del _queues[self._key]
            for futures in (*self._batch.values(), *self.waiting.values()):
                for future in futures:
                    Outcome(failure=RuntimeError("the reader was stopped")).resolve(future)


_queues: dict[tuple[asyncio.AbstractEventLoop, bool], _Queue] = {}


async def read_one(load_many: Loader[K, T], key: K, *, slow: bool = False) -> T:
    """Return the value for `key`, from one call of `load_many` that concurrent callers share.

    `load_many` must return a value for every key. It must not write, or every other read would wait
    with it for the lock. Callers that ask for the same key get the same object, so none may change
    it. A call never joins a read that has begun, so the value is never older than the call.

    A `slow` read waits in a queue of its own and runs on another thread, so that it delays no view
    of a table.
    """
    loop = asyncio.get_running_loop()
    if (queue := _queues.get((loop, slow))) is None:
        queue = _queues[loop, slow] = _Queue(loop, slow)
    future: asyncio.Future[T] = loop.create_future()
    queue.waiting.setdefault((load_many, key), []).append(future)
    return await future


async def read(work: Callable[[], T]) -> T:
    """Run `work` on the reader's thread, without sharing it with other callers."""
    return await read_one(lambda _keys: {None: work()}, None)


def _load_all(batch: list[_Read], outcomes: dict[_Read, Outcome]) -> None:
    """Fill in `outcomes`. A broken connection is replaced once, and a second failure is raised."""
    keys_by_loader = defaultdict(list)
    for load, key in batch:
        keys_by_loader[load].append(key)
    calls, has_reconnected = deque(keys_by_loader.items()), False
    while calls:
        load, keys = calls.popleft()
        try:
            values = load(keys)
            outcomes.update({(load, key): Outcome(values[key]) for key in keys})
        except Exception as error:
            if isinstance(error, OperationalError | InterfaceError):
                if has_reconnected:
                    raise
                has_reconnected = True
                with suppress(Error):
                    close_old_connections()
            if len(keys) > 1:  # retry singly, so that one bad row does not fail the others
                calls += ((load, [key]) for key in keys)
            else:
                outcomes[load, keys[0]] = Outcome(failure=error)
