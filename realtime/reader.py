"""The sockets' way to read: what has queued up visits the database's thread together.

A visit costs more than most reads do, and a whole round of players arrives at once.
"""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from channels.db import database_sync_to_async
from django.db import Error, InterfaceError, OperationalError, close_old_connections

from realtime.outcomes import Outcome

T = TypeVar("T")

MAX_BATCH = 64


class _Read(NamedTuple):
    work: Callable[[], Any]
    answers: list[asyncio.Future[Any]]

    def settle(self, outcome: Outcome) -> None:
        for answer in self.answers:
            outcome.settle(answer)


class _Queue:
    """One event loop's reads. It lasts for as long as any is waiting."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.waiting: dict[object, _Read] = {}
        self._batch: list[_Read] = []
        self._loop = loop
        # A context of its own, or all would be read in the first asker's language.
        self.serving = loop.create_task(self._serve(), context=contextvars.Context())
        self.serving.add_done_callback(self._give_up)

    async def _serve(self) -> None:
        while self.waiting:
            self._batch = [self.waiting.pop(name) for name in list(islice(self.waiting, MAX_BATCH))]
            outcomes: list[Outcome] = []
            try:
                await database_sync_to_async(_do_all)(self._batch, outcomes)
            except Exception as error:  # the database is away, so the rest are not tried
                outcomes += [Outcome(failure=error)] * (len(self._batch) - len(outcomes))
            for each, outcome in zip(self._batch, outcomes, strict=True):
                each.settle(outcome)
        del _queues[self._loop]  # here and not in the callback, before which another could join

    def _give_up(self, _task: object) -> None:
        """If serving was cut short, nobody is left waiting, and the next read starts afresh."""
        if _queues.get(self._loop) is self:
            del _queues[self._loop]
            for each in (*self._batch, *self.waiting.values()):
                each.settle(Outcome(failure=RuntimeError("the reader was stopped")))


_queues: dict[asyncio.AbstractEventLoop, _Queue] = {}


async def read(work: Callable[[], T], *, shared_as: object = None) -> T:
    """`work` must not write: every other read would wait with it for the lock.

    Those who wait under one name share a result, which none of them may change. Nobody joins a
    read that has begun, so a result is never older than the asking.
    """
    loop = asyncio.get_running_loop()
    if loop not in _queues:
        _queues[loop] = _Queue(loop)
    answer: asyncio.Future[T] = loop.create_future()
    name = answer if shared_as is None else shared_as
    _queues[loop].waiting.setdefault(name, _Read(work, [])).answers.append(answer)
    return await answer


def _do_all(batch: list[_Read], outcomes: list[Outcome]) -> None:
    """A broken connection is replaced once. If the next fails too, that is raised."""
    has_broken = False
    for each in batch:
        try:
            outcomes.append(Outcome(each.work()))
        except Exception as error:
            if isinstance(error, OperationalError | InterfaceError):
                if has_broken:
                    raise
                has_broken = True
                with suppress(Error):
                    close_old_connections()
            outcomes.append(Outcome(failure=error))
