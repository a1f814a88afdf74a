"""The sockets' way into the database: one thread, one queue, and an answer only after the commit.

A commit costs a disk flush, and each statement a round trip. So jobs that are `Batchable`, as moves
are, share one transaction with all that have queued beside them. Any other has its own.
"""

import asyncio
import heapq
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any, Generic, NamedTuple, Self, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction

from core.db import locks
from core.db.outcomes import Answer, Outcome

T = TypeVar("T")

MAX_BATCH = 256
RETRY_SECONDS = 0.2
"""How long a job that met a locked row stays out of the queue."""


class Batchable(ABC, Generic[T]):
    __slots__ = ()

    key: Hashable
    """Jobs with the same key go in successive batches, in their order."""

    @abstractmethod
    def __call__(self) -> T:
        """Do it alone."""

    @classmethod
    @abstractmethod
    def run_all(cls, jobs: Sequence[Self]) -> list[Outcome]:
        """Commit them, and return an outcome for each. An error that is raised fails them all."""


class Job(NamedTuple):
    work: Callable[[], Any]
    answer: Answer | None
    retry_until: float | None = None


class Backlog:
    """The jobs that wait, and how they are done. It has no thread, so a simulation can drive it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.failures = 0
        self.waiting: deque[Job] = deque()
        self.is_stopped = False
        self._clock = clock
        self._later: list[tuple[float, int, Job]] = []
        self._numbers = count()

    def schedule(self, seconds: float, job: Job) -> None:
        heapq.heappush(self._later, (self._clock() + seconds, next(self._numbers), job))

    def enqueue_due_jobs(self) -> None:
        now = self._clock()
        while self._later and self._later[0][0] <= now:
            self.waiting.append(heapq.heappop(self._later)[2])

    def next_batch(self) -> list[Job]:
        """No job passes one of another kind, so a job can wait behind every earlier move."""
        waiting = self.waiting
        batch: dict[Hashable, Job] = {}
        repeats: list[Job] = []
        if waiting and not isinstance(waiting[0].work, Batchable):
            batch[None] = waiting.popleft()
        elif waiting:
            kind = type(waiting[0].work)
            while waiting and type(waiting[0].work) is kind and len(batch) < MAX_BATCH:
                job: Any = waiting.popleft()
                if batch.setdefault(job.work.key, job) is not job:
                    repeats.append(job)
            waiting.extendleft(reversed(repeats))
        return [job for job in batch.values() if not (job.answer and job.answer.cancelled())]

    def do(self, batch: list[Job]) -> None:
        answers = []
        for job, outcome in zip(batch, self._commit([job.work for job in batch]), strict=True):
            if job.answer and not (outcome.failure and self._will_retry(job, outcome.failure)):
                answers.append((job.answer, outcome))
        _answer(answers)

    def _will_retry(self, job: Job, failure: Exception) -> bool:
        """A job waits for a locked row outside the queue, so that it holds up no other."""
        now = self._clock()
        until = job.retry_until or now + settings.LOCK_TIMEOUT_SECONDS
        if not locks.is_timeout(failure) or now >= until or self.is_stopped:
            return False
        self.schedule(RETRY_SECONDS, job._replace(retry_until=until))
        return True

    def _commit(self, works: list[Any]) -> list[Outcome]:
        try:
            self._connect()
            if isinstance(works[0], Batchable):
                return works[0].run_all(works)
            with transaction.atomic():
                result = works[0]()
                if transaction.get_rollback():  # it swallowed an error, and nothing will be stored
                    raise transaction.TransactionManagementError("the job was rolled back")
            return [Outcome(result)]
        except Exception as error:
            if isinstance(error, Error) and not locks.is_timeout(error):
                self.failures += locks.is_outage(error)
                self._close()  # it may be broken; the next batch opens a new one
            return [Outcome(failure=error)] * len(works)

    def _connect(self) -> None:
        """Called before each batch."""

    def _close(self) -> None:
        locks.reset_timeouts()
        with suppress(Error):
            connection.close()


class Writer(Backlog):
    """Other threads may call `submit` and `stop`. The rest is for its own."""

    def __init__(self) -> None:
        super().__init__()
        self.thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._incoming: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._stopping = threading.Lock()
        self._configured: object = None
        self.thread.start()

    def submit(self, work: Callable[[], T], answer: Answer) -> None:
        with self._stopping:
            if not self.is_stopped:
                self._incoming.put(Job(work, answer))
                return
        # Tasks outlast the sockets. One left waiting here would keep the process from ending.
        self.do([Job(work, answer)])

    def stop(self) -> None:
        """Finish what has been submitted, and close the connection."""
        with self._stopping:
            self.is_stopped = True
            self._incoming.put(None)
        self.thread.join()

    def _run(self) -> None:
        while self._take_in():
            if batch := self.next_batch():
                self.do(batch)
        self.waiting.extend(job for _, _, job in self._later if job.answer)
        while self.waiting:
            if batch := self.next_batch():
                self.do(batch)
        self._close()

    def _take_in(self) -> bool:
        """Wait until there is work. Returns False once it is to stop."""
        wait = max(0, self._later[0][0] - self._clock()) if self._later else None
        with suppress(queue.Empty):
            job = self._incoming.get(block=not self.waiting, timeout=wait)
            while job:
                self.waiting.append(job)
                job = self._incoming.get_nowait()
            return False
        self.enqueue_due_jobs()
        return True

    def _connect(self) -> None:
        """It gives up long before a deadlock would be found, so a batch needs no lock order."""
        if connection.vendor == "postgresql" and threading.current_thread() is self.thread:
            connection.ensure_connection()
            if connection.connection is not self._configured:
                locks.set_timeout(locks.SHORT_TIMEOUT)
                self._configured = connection.connection

    def _close(self) -> None:
        self._configured = None
        super()._close()


def _answer(answers: list[tuple[Answer, Outcome]]) -> None:
    """An event loop is woken once for all of its own."""
    by_loop: dict[asyncio.AbstractEventLoop, list[tuple[Answer, Outcome]]] = defaultdict(list)
    for answer, outcome in answers:
        if isinstance(answer, Future):
            outcome.settle(answer)
        else:
            by_loop[answer.get_loop()].append((answer, outcome))
    for loop, its_own in by_loop.items():
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            loop.call_soon_threadsafe(_settle, its_own)


def _settle(answers: list[tuple[Answer, Outcome]]) -> None:
    for answer, outcome in answers:
        outcome.settle(answer)


@cache
def _writer() -> Writer:
    return Writer()


def _is_running() -> bool:
    return _writer.cache_info().currsize > 0


def submit(work: Callable[[], T]) -> Future[T]:
    answer: Future[T] = Future()
    _writer().submit(work, answer)
    return answer


def write(work: Callable[[], T]) -> asyncio.Future[T]:
    """`submit`, for a coroutine to await."""
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _writer().submit(work, answer)
    return answer


def write_in_queue(work: Callable[[], T]) -> T:
    """For any other thread. It does the work itself, unless that has to queue with the moves."""
    if _must_queue():
        return submit(work).result()
    if isinstance(work, Batchable) and _is_running() and not connection.in_atomic_block:
        connection.close()  # back to the pool, which those waiting here could otherwise drain
        return submit(work).result()  # type: ignore[no-any-return]
    return work()


def write_all_in_queue(works: Sequence[Batchable[Any]]) -> list[Outcome]:
    """The same for a batch, with different keys."""
    if not _must_queue():
        return works[0].run_all(works)
    return [Outcome.of(answer.result) for answer in [submit(work) for work in works]]


def _must_queue() -> bool:
    """SQLite's lock has no queue, so whoever took it directly could starve the moves."""
    return _is_running() and connection.vendor == "sqlite" and not connection.in_atomic_block


def submit_later(seconds: float, work: Callable[[], object]) -> None:
    """If this is the writer's thread, it will try `work` later. Nothing may depend on that."""
    if _is_running() and threading.current_thread() is _writer().thread:
        _writer().schedule(seconds, Job(work, None))


def failures() -> int:
    """A count that grows whenever a job meets a database that is down or full."""
    return _writer().failures


def stop() -> None:
    _writer().stop()
    _writer.cache_clear()
