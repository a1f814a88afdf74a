"""The server, as a machine whose transactions fail, whose threads stall and that crashes."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from django.core.cache import cache
from django.db import OperationalError, connections, transaction

from gorbclub.deadlines import sweeping
from gorbclub.deadlines.watchdog import Watchdog
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.timeline import Job, Timeline
from realtime import writer

LONGEST_OUTAGE = 900
LONGEST_STALL = 45
"""Past the time after which a draw is given up for lost."""


class Injected(OperationalError):
    """The only error that a service may end in."""


class Crash(BaseException):
    """Like `kill -9`, it gives no `except Exception` a say."""


class Machine:
    def __init__(self, timeline: Timeline, weather: FaultRates) -> None:
        self.is_up = True
        self.after_a_write: Job = lambda: None
        """Called, with no faults, whenever something new may have been committed."""
        self._timeline, self._weather = timeline, weather
        self._connection = connections["default"]
        self.failures = 0
        """Commands that have failed, as the writer would count them."""
        self._downtime = self._down_since = 0.0
        self._is_exposed = self._is_stalled = self._has_written = False

    @property
    def uptime(self) -> float:
        return (self._timeline.now if self.is_up else self._down_since) - self._downtime

    @contextmanager
    def wired(self) -> Iterator[None]:
        commit = self._connection.commit
        with (
            self._connection.execute_wrapper(self._execute),
            patch.object(self._connection, "commit", lambda: self._commit(commit)),
            patch.object(writer, "submit", _at_once),
            patch.object(writer, "failures", lambda: self.failures),
        ):
            self._watchdog = Watchdog("simulated")
            self._keep_vigil()
            yield

    def run(self, job: Job) -> None:
        """Whatever reaches a machine that is down is lost."""
        if not self.is_up:
            return
        try:
            with self.exposed(True):
                job()
        except Injected:
            pass
        except Crash:
            self._go_down()
        self._look()

    @contextmanager
    def exposed(self, is_exposed: bool) -> Iterator[None]:
        before, self._is_exposed = self._is_exposed, is_exposed
        try:
            yield
        finally:
            self._is_exposed = before

    def _keep_vigil(self) -> None:
        self.run(self._watchdog.look)
        self._timeline.after(self._weather.rng.uniform(1.5, 2.9), self._keep_vigil)

    def _execute(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._is_exposed and not sql.startswith(("ROLLBACK", "RELEASE")):
            if not self._connection.in_atomic_block:
                self._maybe_stall()
            self._maybe("crash", Crash)
            self._maybe("failed statement", Injected)
            self._has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *rest)

    def _commit(self, commit: Job) -> None:
        self._maybe("failed commit", Injected)
        commit()
        self._maybe("unconfirmed commit", Injected)  # it is stored, but its caller cannot know
        self._maybe("crash", Crash)

    def _maybe(self, kind: str, error: type[BaseException]) -> None:
        if self._is_exposed and self._weather.brings(kind):
            self._timeline.note(kind)
            raise error(kind)

    def _maybe_stall(self) -> None:
        """Between two transactions of one job, others run, as other threads would."""
        if self._is_stalled or not self._weather.brings("stall"):
            return
        self._timeline.note("stall")
        self._look()
        until = self._timeline.now + self._weather.lasting(LONGEST_STALL) * self._weather.lasting(1)
        self._is_stalled = True
        try:
            with self.exposed(False):
                while self._timeline.now < until and self.is_up:
                    self._timeline.step()
        finally:
            self._is_stalled = False
        if not self.is_up:
            raise Crash

    def _look(self) -> None:
        if self._has_written:
            self._has_written = False
            with self.exposed(False):
                self.after_a_write()

    def _go_down(self) -> None:
        if self.is_up:
            self.is_up, self._down_since = False, self._timeline.now
            self._timeline.after(1 + self._weather.lasting(LONGEST_OUTAGE), self._come_up)

    def _come_up(self) -> None:
        self._downtime += self._timeline.now - self._down_since
        self.is_up = True
        self._watchdog = Watchdog(self._weather.rng.choice(["simulated", "on another port"]))
        cache.clear()
        # `serve` recovers as it starts. A worker has to notice the gap by itself.
        if self._weather.rng.random() < 0.5:
            self._timeline.note("restart", "as serve")
            self.run(sweeping.recover)
        else:
            self._timeline.note("restart", "as a worker")


def _at_once(work: Job) -> Future[object]:
    """In place of the writer's thread, whose timing no seed could replay."""
    done: Future[object] = Future()
    with transaction.atomic():
        done.set_result(work())
    return done
