"""The server: processes whose transactions fail, whose threads stall and that crash."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from unittest.mock import patch

from django.core.cache import cache
from django.db import connections

from core.db import writer
from games.engine import changes
from gorbclub.ops.deadlines import sweep
from gorbclub.ops.deadlines.watchdog import Watchdog
from gorbclub.simulation import queries
from gorbclub.simulation.errors import CrashError, InjectedError, InjectedOutageError
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.table_cache import CheckedTableCache
from gorbclub.simulation.timeline import Job, Timeline

LONGEST_OUTAGE = 900
LONGEST_RESTART = 60
"""Of one process, while the others serve."""
LONGEST_STALL = 45
"""Past the time after which a draw is given up for lost."""
MEMORY_CHECKS = 0.03
"""The share of writes after which all that is remembered is read again, as it is after a fault."""

_BULK_STEP = ('INSERT INTO "tournaments_bulkaction"', 'UPDATE "tournaments_bulkaction"')


# MERGED: One of the server's processes, with all that a crash takes from it.


@dataclass(eq=False)
class Process:
    name: str
    memory: CheckedTableCache
    backlog: writer.Backlog | None
    """The writer's queue and timers. A worker has none."""
    watchdog: Watchdog | None = None
    is_up: bool = True
    is_writing: bool = False
    """Its writer is in the middle of a batch."""
    will_write: bool = False
    unheard: dict[Future[Any], Callable[[object], None]] = field(default_factory=dict)
    """For each command that is queued, what its socket will do with the answer."""


class Server:
    def __init__(self, timeline: Timeline, rates: FaultRates) -> None:
        self.is_up = True
        self.after_a_write: Job = lambda: None
        """Called, with no faults, whenever something new may have been committed."""
        self.faults = 0
        """Errors and crashes so far."""
        self.fuse: int | None = None
        """The transaction fails after this many more statements, or else at its commit."""
        self._timeline, self._rates = timeline, rates
        self._connection = connections["default"]
        self._downtime = self._down_since = 0.0
        self._is_exposed = self._is_stalled = self._has_written = self._has_failed = False
        self._has_steps_left = False
        self._memories: list[CheckedTableCache] = []
        self.web = [self._new(f"web {n + 1}") for n in range(rates.rng.choice([2, 2, 2, 3]))]
        self.current = self.worker = self._new("worker")

    @property
    def uptime(self) -> float:
        return (self._timeline.now if self.is_up else self._down_since) - self._downtime

    @property
    def serving(self) -> list[Process]:
        return [process for process in self.web if process.is_up]

    @property
    def free(self) -> list[Process]:
        """Those that could start a job now. One whose writer has stalled would keep it waiting."""
        return [each for each in (*self.web, self.worker) if each.is_up and not each.is_writing]

    @contextmanager
    def wired(self) -> Iterator[None]:
        commit = self._connection.commit
        with (
            self._connection.execute_wrapper(self._execute),
            patch.object(self._connection, "commit", lambda: self._commit(commit)),
        ):
            for process in self.web:
                self._keep_vigil(process)
            yield

    def run(self, process: Process, job: Job) -> None:
        """Whatever reaches a process that is down is lost."""
        if not process.is_up:
            return
        try:
            with self._inside(process), self.exposed(True):
                job()
        except InjectedError:
            pass
        except CrashError:
            self._crash(process)
        self._look()

    @contextmanager
    def exposed(self, is_exposed: bool) -> Iterator[None]:
        before, self._is_exposed = self._is_exposed, is_exposed
        try:
            yield
        finally:
            self._is_exposed = before

    def strike(self, kind: str, error: type[BaseException]) -> None:
        self._timeline.note(kind)
        self.faults, self._has_failed = self.faults + 1, True
        raise error(kind)

    @contextmanager
    def _inside(self, process: Process) -> Iterator[None]:
        before = self.current, changes.table_cache
        self.current, changes.table_cache = process, process.memory
        try:
            yield
        finally:
            self.current, changes.table_cache = before

    def _new(self, name: str) -> Process:
        memory = CheckedTableCache(self._timeline, self._memories)
        self._memories.append(memory)
        backlog = None if name == "worker" else writer.Backlog(lambda: self._timeline.now)
        return Process(name, memory, backlog)

    def _keep_vigil(self, process: Process) -> None:
        if not process.is_up:
            return
        if not process.is_writing:  # or it would still be waiting for its last mark
            self.run(process, partial(_watch, process))
        wait = self._rates.rng.uniform(1.5, 2.9)
        self._timeline.after(wait, partial(self._keep_vigil, process))

    def _execute(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._is_exposed and not sql.startswith(("ROLLBACK", "RELEASE")):
            if self.fuse is None and not self._connection.in_atomic_block:
                self._maybe_stall()
            self._maybe("crash", CrashError)
            self._maybe("failed statement", InjectedOutageError, is_bound=self.fuse == 0)
            self.fuse = self.fuse and self.fuse - 1
            self._has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
            self._has_steps_left |= sql.startswith(_BULK_STEP)
        return execute(sql, *rest)

    def _commit(self, commit: Job) -> None:
        is_doomed, has_steps_left = self.fuse is not None, self._has_steps_left
        self._has_steps_left = False
        self._maybe(
            "failed commit", InjectedOutageError, is_doomed and self._rates.rng.random() < 0.5
        )
        commit()
        self._maybe(
            "unconfirmed commit", InjectedOutageError, is_doomed
        )  # stored, but its caller cannot know
        self._maybe("crash", CrashError)
        if has_steps_left:
            self._maybe("crash in a bulk action", CrashError)

    def _maybe(self, kind: str, error: type[BaseException], is_bound: bool = False) -> None:
        if self._is_exposed and (is_bound or self._rates.brings(kind)):
            self.fuse = None
            self.strike(kind, error)

    def _maybe_stall(self) -> None:
        """Between two transactions of one job, others run, as other threads would."""
        if self._is_stalled or not self._rates.brings("stall"):
            return
        self._timeline.note("stall")
        self._look()
        until = self._timeline.now + self._rates.lasting(LONGEST_STALL) * self._rates.lasting(1)
        self._is_stalled = True
        try:
            with self.exposed(False):
                while self._timeline.now < until and self.current.is_up:
                    self._timeline.step()
        finally:
            self._is_stalled = False
        if not self.current.is_up:
            raise CrashError

    def _look(self) -> None:
        has_written, has_failed = self._has_written, self._has_failed
        self._has_written = self._has_failed = self._has_steps_left = False
        with self.exposed(False):
            if has_written:
                self.after_a_write()
            if has_failed or (has_written and self._rates.rng.random() < MEMORY_CHECKS):
                versions = {table.pk: table.version for table in queries.tables()}
                for memory in self._memories:
                    memory.check(versions)

    def _crash(self, process: Process) -> None:
        if not process.is_up:
            return
        if self._rates.rng.random() < 0.5 and self.serving != [process]:
            self._timeline.note("crash of one process", process.name)
            self._end(process)
            wait = 1 + self._rates.lasting(LONGEST_RESTART if process.backlog else 10)
            self._timeline.after(wait, partial(self._replace, process))
            return
        for each in (*self.web, self.worker):
            self._end(each)
        self.is_up, self._down_since = False, self._timeline.now
        self._timeline.after(1 + self._rates.lasting(LONGEST_OUTAGE), self._come_up)

    def _end(self, process: Process) -> None:
        if process.is_up:
            process.is_up = False
            self._memories.remove(process.memory)

    def _replace(self, process: Process) -> None:
        """Unless the whole machine has gone down since."""
        if self.is_up and process is self.worker:
            self.worker = self._new("worker")
        elif self.is_up and process in self.web:
            name = self._rates.rng.choice([process.name, f"{process.name}'"])  # another port
            fresh = self.web[self.web.index(process)] = self._new(name)
            self._timeline.after(0, partial(self._keep_vigil, fresh))

    def _come_up(self) -> None:
        self._downtime += self._timeline.now - self._down_since
        self.is_up = True
        cache.clear()
        for process in (*self.web, self.worker):
            self._replace(process)
        # `serve` recovers as it starts. A worker has to notice the gap by itself.
        if self._rates.rng.random() < 0.5:
            self._timeline.note("restart", "as serve")
            self.run(self.web[0], sweep.recover)
        else:
            self._timeline.note("restart", "as a worker")


def _watch(process: Process) -> None:
    process.watchdog = process.watchdog or Watchdog(process.name)
    process.watchdog.look()
