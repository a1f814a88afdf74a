"""A simulated server: processes whose transactions fail, whose threads stall and that crash."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from unittest.mock import patch

from django.core.cache import cache
from django.db import connections

from core import rate_limits
from core.db import writer
from games.engine import changes
from gorbclub.ops.deadlines import sweep
from gorbclub.ops.deadlines.watchdog import Watchdog
from gorbclub.simulation import queries
from gorbclub.simulation.errors import CrashError, InjectedError, InjectedOutageError
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.table_cache import CheckedTableCache
from gorbclub.simulation.timeline import Job, Timeline

MAX_OUTAGE = 900
"""How long the whole server may stay down, in seconds."""
MAX_RESTART = 60
"""How long one web process may stay down while the others serve."""
MAX_STALL = 45
"""How long a job may stall. This is longer than the claim on a round's draw lasts."""
CACHE_CHECK_RATE = 0.03
"""The share of writes after which cached tables are checked. After a fault they always are."""

_BULK_STEP = ('INSERT INTO "tournaments_bulkaction"', 'UPDATE "tournaments_bulkaction"')


@dataclass(eq=False)
class Process:
    """One web or worker process, with all the state that it loses in a crash."""

    name: str
    table_cache: CheckedTableCache
    backlog: writer.Backlog | None
    """The writer's queue and timers. A worker has none."""
    watchdog: Watchdog | None = None
    is_up: bool = True
    is_writing: bool = False
    """Whether its writer is in the middle of a batch."""
    is_scheduled: bool = False
    """Whether its writer's next turn is already on the timeline."""
    callbacks: dict[Future[Any], Callable[[object], None]] = field(default_factory=dict)
    """For each queued command, what its socket will do with the answer."""


class Server:
    """Runs jobs inside simulated processes, and injects faults into their SQL statements."""

    def __init__(self, timeline: Timeline, rates: FaultRates) -> None:
        self.is_up = True
        self.after_write: Job = lambda: None
        """Called, with faults disabled, whenever something new may have been committed."""
        self.faults = 0
        """The number of errors and crashes injected so far."""
        self.statements_until_failure: int | None = None
        """If set, the transaction fails after this many more statements, or else at its commit."""
        self._timeline, self._rates = timeline, rates
        self._connection = connections["default"]
        self._downtime = self._down_since = 0.0
        self._faults_enabled = self._is_stalled = self._has_written = self._has_failed = False
        self._has_steps_left = False
        self._table_caches: list[CheckedTableCache] = []
        self.web = [
            self._new_process(f"web {n + 1}") for n in range(rates.rng.choice([2, 2, 2, 3]))
        ]
        self.current = self.worker = self._new_process("worker")

    @property
    def uptime(self) -> float:
        """The simulated seconds so far, not counting those when the whole server was down."""
        return (self._timeline.now if self.is_up else self._down_since) - self._downtime

    @property
    def serving(self) -> list[Process]:
        return [process for process in self.web if process.is_up]

    @property
    def free(self) -> list[Process]:
        """The processes that could start a job now, which excludes any whose writer is busy."""
        return [each for each in (*self.web, self.worker) if each.is_up and not each.is_writing]

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Intercept the database connection's statements and commits, and start the watchdogs."""
        commit = self._connection.commit
        with (
            self._connection.execute_wrapper(self._execute),
            patch.object(self._connection, "commit", lambda: self._commit(commit)),
        ):
            for process in self.web:
                self._run_watchdog(process)
            yield

    def run(self, process: Process, job: Job) -> None:
        """Run a job in a process, with faults enabled. A job for a process that is down is lost."""
        if not process.is_up:
            return
        try:
            with self._inside(process), self.faults_enabled(True):
                job()
        except InjectedError:
            pass
        except CrashError:
            self._crash(process)
        self._run_checks()

    @contextmanager
    def faults_enabled(self, enabled: bool) -> Iterator[None]:
        before, self._faults_enabled = self._faults_enabled, enabled
        try:
            yield
        finally:
            self._faults_enabled = before

    def inject(self, kind: str, error: type[BaseException]) -> None:
        self._timeline.note(kind)
        self.faults, self._has_failed = self.faults + 1, True
        raise error(kind)

    @contextmanager
    def _inside(self, process: Process) -> Iterator[None]:
        before = self.current, changes.table_cache
        self.current, changes.table_cache = process, process.table_cache
        try:
            yield
        finally:
            self.current, changes.table_cache = before

    def _new_process(self, name: str) -> Process:
        table_cache = CheckedTableCache(self._timeline, self._table_caches)
        self._table_caches.append(table_cache)
        backlog = None if name == "worker" else writer.Backlog(lambda: self._timeline.now)
        return Process(name, table_cache, backlog)

    def _run_watchdog(self, process: Process) -> None:
        if not process.is_up:
            return
        if not process.is_writing:  # a real watchdog would be waiting behind that batch
            self.run(process, partial(_watch, process))
        wait = self._rates.rng.uniform(1.5, 2.9)
        self._timeline.after(wait, partial(self._run_watchdog, process))

    def _execute(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._faults_enabled and not sql.startswith(("ROLLBACK", "RELEASE")):
            if self.statements_until_failure is None and not self._connection.in_atomic_block:
                self._maybe_stall()
            self._maybe("crash", CrashError)
            self._maybe(
                "failed statement",
                InjectedOutageError,
                is_forced=self.statements_until_failure == 0,
            )
            self.statements_until_failure = (
                self.statements_until_failure and self.statements_until_failure - 1
            )
            self._has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
            self._has_steps_left |= sql.startswith(_BULK_STEP)
        return execute(sql, *rest)

    def _commit(self, commit: Job) -> None:
        must_fail, has_steps_left = self.statements_until_failure is not None, self._has_steps_left
        self._has_steps_left = False
        self._maybe(
            "failed commit", InjectedOutageError, must_fail and self._rates.rng.random() < 0.5
        )
        commit()
        # The commit is stored, but its caller gets an error and cannot know that.
        self._maybe("unconfirmed commit", InjectedOutageError, must_fail)
        self._maybe("crash", CrashError)
        if has_steps_left:
            self._maybe("crash in a bulk action", CrashError)

    def _maybe(self, kind: str, error: type[BaseException], is_forced: bool = False) -> None:
        if self._faults_enabled and (is_forced or self._rates.occurs(kind)):
            self.statements_until_failure = None
            self.inject(kind, error)

    def _maybe_stall(self) -> None:
        """Let other jobs run between two transactions of this one, as other threads would."""
        if self._is_stalled or not self._rates.occurs("stall"):
            return
        self._timeline.note("stall")
        self._run_checks()
        until = self._timeline.now + self._rates.duration(MAX_STALL) * self._rates.duration(1)
        self._is_stalled = True
        try:
            with self.faults_enabled(False):
                while self._timeline.now < until and self.current.is_up:
                    self._timeline.step()
        finally:
            self._is_stalled = False
        if not self.current.is_up:
            raise CrashError

    def _run_checks(self) -> None:
        has_written, has_failed = self._has_written, self._has_failed
        self._has_written = self._has_failed = self._has_steps_left = False
        with self.faults_enabled(False):
            if has_written:
                self.after_write()
            if has_failed or (has_written and self._rates.rng.random() < CACHE_CHECK_RATE):
                versions = {table.pk: table.version for table in queries.tables()}
                for table_cache in self._table_caches:
                    table_cache.check(versions)

    def _crash(self, process: Process) -> None:
        if not process.is_up:
            return
        if self._rates.rng.random() < 0.5 and self.serving != [process]:
            self._timeline.note("crash of one process", process.name)
            self._kill(process)
            wait = 1 + self._rates.duration(MAX_RESTART if process.backlog else 10)
            self._timeline.after(wait, partial(self._replace, process))
            return
        for each in (*self.web, self.worker):
            self._kill(each)
        self.is_up, self._down_since = False, self._timeline.now
        self._timeline.after(1 + self._rates.duration(MAX_OUTAGE), self._restart)

    def _kill(self, process: Process) -> None:
        if process.is_up:
            process.is_up = False
            self._table_caches.remove(process.table_cache)

    def _replace(self, process: Process) -> None:
        """Start a new process in place of a crashed one, unless the whole server is down by now."""
        if self.is_up and process is self.worker:
            self.worker = self._new_process("worker")
        elif self.is_up and process in self.web:
            name = self._rates.rng.choice([process.name, f"{process.name}'"])  # or a new port
            fresh = self.web[self.web.index(process)] = self._new_process(name)
            self._timeline.after(0, partial(self._run_watchdog, fresh))

    def _restart(self) -> None:
        self._downtime += self._timeline.now - self._down_since
        self.is_up = True
        cache.clear()
        rate_limits.reset()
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
