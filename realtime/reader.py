"""The sockets' way to read: what has queued up visits the database's thread together.

A visit costs more than most reads do, and a whole round of players arrives at once.
"""

import asyncio
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from channels.db import database_sync_to_async

T = TypeVar("T")

MAX_BATCH = 64


class _Read(NamedTuple):
    work: Callable[[], Any]
    answers: list[asyncio.Future[Any]]


class _Line(NamedTuple):
    waiting: dict[object, _Read]
    serving: asyncio.Task[None]


_lines: dict[asyncio.AbstractEventLoop, _Line] = {}


async def read(work: Callable[[], T], *, shared_as: object = None) -> T:
    """Those who wait under one name share a result, which none of them may change.

    Nobody joins a read that has begun, so a result is never older than the asking.
    """
    loop = asyncio.get_running_loop()
    if loop not in _lines:
        _lines[loop] = _Line({}, loop.create_task(_serve()))
    answer: asyncio.Future[T] = loop.create_future()
    name = answer if shared_as is None else shared_as
    _lines[loop].waiting.setdefault(name, _Read(work, [])).answers.append(answer)
    return await answer


async def _serve() -> None:
    loop = asyncio.get_running_loop()
    waiting = _lines[loop].waiting
    try:
        while batch := [waiting.pop(name) for name in list(islice(waiting, MAX_BATCH))]:
            try:
                outcomes = await database_sync_to_async(_do_all)(batch)
            except Exception as error:  # in giving back a broken connection
                outcomes = [error] * len(batch)
            for each, outcome in zip(batch, outcomes, strict=True):
                _answer(each, outcome)
    finally:
        del _lines[loop]


def _do_all(batch: list[_Read]) -> list[Any]:
    outcomes = []
    for each in batch:
        try:
            outcomes.append(each.work())
        except Exception as error:
            outcomes.append(error)
    return outcomes


def _answer(asked: _Read, outcome: Any) -> None:
    for answer in asked.answers:
        if answer.cancelled():
            continue
        if isinstance(outcome, Exception):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)
