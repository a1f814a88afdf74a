"""The sockets' way into the database: one thread that commits what has queued up together.

A commit on SQLite costs a disk flush, so sharing one between tables multiplies the moves per
second. Each job has a savepoint of its own and is answered only after the commit.
"""

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection, transaction

from realtime import locks
from realtime.outcomes import Answer, Outcome

T = TypeVar("T")

MAX_BATCH = 64
LONGEST_WAIT = 0.05
"""Seconds for which a busy event loop may hold up the next batch."""
RETRY_SECONDS = 0.2
"""How long a job that met a locked row stays out of the queue."""


class _Job(NamedTuple):
    work: Callable[[], Any]
    answer: Answer
    is_atomic: bool
    retry_until: float | None = None


class Writer:
    def __init__(self) -> None:
        self.failures = 0
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._stopping, self._is_stopped = threading.Lock(), False
        self._configured: object = None
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        answer: Future[T] = Future()
        job = _Job(work, answer, False)
        if not self._enqueue(job):
            # Tasks outlast the sockets. One left waiting here would keep the process from ending.
            _answer(answer, self._commit([job])[0])
        return answer

    def _enqueue(self, job: _Job) -> bool:
        with self._stopping:
            if not self._is_stopped:
                self._jobs.put(job)
            return not self._is_stopped

    def submit_async(self, work: Callable[[], T], is_atomic: bool) -> asyncio.Future[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(work, answer, is_atomic))
        return answer

    def stop(self) -> None:
        """Finish what has been submitted, and close the connection."""
        with self._stopping:
            self._is_stopped = True
            self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        # On PostgreSQL one transaction over several tables would take locks out of order.
        limit = MAX_BATCH if connection.vendor == "sqlite" else 1
        while True:
            batch = [self._jobs.get()]
            while len(batch) < limit and not self._jobs.empty():
                batch.append(self._jobs.get())
            if jobs := [job for job in batch if job and not job.answer.cancelled()]:
                for job, outcome in zip(jobs, self._commit(jobs), strict=True):
                    if locks.is_timeout(outcome.failure):
                        self._retry_later(job, outcome)
                    else:
                        _answer(job.answer, outcome)
                if limit > 1:
                    _give_way(jobs)
            if None in batch:
                self._close()
                return

    def _retry_later(self, job: _Job, timed_out: Outcome) -> None:
        """A job waits for a locked row outside the queue, so that it holds up no other."""
        until = job.retry_until or time.monotonic() + settings.LOCK_TIMEOUT_SECONDS

        def retry() -> None:
            if time.monotonic() > until or not self._enqueue(job._replace(retry_until=until)):
                _answer(job.answer, timed_out)

        threading.Timer(RETRY_SECONDS, retry).start()

    def _wait_only_briefly_for_locks(self) -> None:
        if threading.current_thread() is self._thread and connection.vendor == "postgresql":
            connection.ensure_connection()
            if connection.connection is not self._configured:
                locks.set_timeout(locks.BRIEF_SECONDS)
                self._configured = connection.connection

    def _close(self) -> None:
        self._configured = None
        locks.reset_timeouts()
        with suppress(Error):
            connection.close()

    def _note(self, error: Exception) -> None:
        self.failures += isinstance(error, OperationalError | InterfaceError)

    def _commit(self, jobs: list[_Job]) -> list[Outcome]:
        transaction.clean_savepoints()  # so their names recur, and SQLite has them compiled
        try:
            self._wait_only_briefly_for_locks()
            return [Outcome(_do(jobs[0]))] if len(jobs) == 1 else self._do_together(jobs)
        except Exception as error:
            if isinstance(error, Error) and not locks.is_timeout(error):
                self._note(error)
                self._close()  # it may be broken; the next batch opens a new one
            return [Outcome(failure=error)] * len(jobs)

    @transaction.atomic
    def _do_together(self, jobs: list[_Job]) -> list[Outcome]:
        outcomes = []
        for job in jobs:
            try:
                outcomes.append(Outcome(_do(job)))
            except Exception as error:
                outcomes.append(Outcome(failure=error))
                self._note(error)  # now, for the jobs behind it in this batch
                if transaction.get_rollback():
                    # A full disk makes SQLite abandon the whole transaction, earlier jobs too.
                    raise
        if transaction.get_rollback():
            raise transaction.TransactionManagementError("the batch was rolled back")
        return outcomes


def _do(job: _Job) -> Any:
    """In a transaction of its own, or a savepoint if there is one already."""
    if job.is_atomic:
        return job.work()
    with transaction.atomic():
        result = job.work()
        if transaction.get_rollback():  # it swallowed an error, and nothing of it will be stored
            raise transaction.TransactionManagementError("the job was rolled back")
        return result


def _answer(answer: Answer, outcome: Outcome) -> None:
    if isinstance(answer, Future):
        outcome.settle(answer)
    else:
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            answer.get_loop().call_soon_threadsafe(outcome.settle, answer)


def _give_way(jobs: list[_Job]) -> None:
    """Wait for the sockets to be sent what these jobs did.

    Each statement and each send lets go of the interpreter's lock. Two threads that pass it back
    and forth at that rate take half as long again as they do in turn.
    """
    for loop in {job.answer.get_loop() for job in jobs if isinstance(job.answer, asyncio.Future)}:
        sent = threading.Event()
        with suppress(RuntimeError):  # the loop has closed
            # Two turns of the loop: the answers wake their tasks, and then those run.
            loop.call_soon_threadsafe(loop.call_soon, sent.set)
            sent.wait(LONGEST_WAIT)


@cache
def _writer() -> Writer:
    return Writer()


def submit(work: Callable[[], T]) -> Future[T]:
    return _writer().submit(work)


def failures() -> int:
    """A count that grows whenever a job meets a database that is down or full."""
    return _writer().failures


async def write(work: Callable[[], T], *, is_atomic: bool = False) -> T:
    """Run a service on the writer's thread, and return once its changes are durable.

    One that `is_atomic` is a single atomic block, and so needs no savepoint around it.
    """
    return await _writer().submit_async(work, is_atomic)


def write_blocking(work: Callable[[], T]) -> T:
    """Run a service on the writer's thread, and block this one until its changes are durable."""
    if connection.in_atomic_block:  # the writer would wait for this very transaction
        return work()
    if connection.vendor == "postgresql":
        connection.close()  # back to the pool, which those waiting here could otherwise drain
    return submit(work).result()


def write_in_queue(work: Callable[[], T]) -> T:
    """For one step of a long job: queue it with the moves, if this process has any.

    SQLite has no queue for its lock, so steps that took it directly could starve them.
    """
    return submit(work).result() if _must_queue() else work()


def write_all_in_queue(steps: list[Callable[[], T]]) -> list[Callable[[], T]]:
    """For steps that may share a commit. Call each of these for its step's outcome."""
    return [submit(step).result for step in steps] if _must_queue() else steps


def _must_queue() -> bool:
    has_moves = _writer.cache_info().currsize > 0 and connection.vendor == "sqlite"
    return has_moves and not connection.in_atomic_block


def stop() -> None:
    _writer().stop()
    _writer.cache_clear()
