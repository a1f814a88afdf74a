"""Each web process's writer: its real queue, driven by the timeline in place of a thread."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from django.db import connection

from core.db import writer
from core.db.outcomes import Outcome
from core.errors import Refusal
from games.engine.changes import Step
from games.engine.live import LiveTable
from gorbclub.simulation.errors import InjectedBugError, InjectedError, InvariantError
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.server import Process, Server
from gorbclub.simulation.timeline import Job, Timeline

MOST_STATEMENTS = 8
"""More than most batches make, so that some fail only at the commit."""


class Writers:
    def __init__(self, timeline: Timeline, rates: FaultRates, server: Server) -> None:
        self._timeline, self._rates, self._server = timeline, rates, server
        self._slowness = rates.rng.choice([0.05, 0.3, 0.3, 0.5])
        """The longest that a job waits, in seconds. With so few tables, only that fills batches."""

    @contextmanager
    def wired(self) -> Iterator[None]:
        with patch.multiple(
            writer,
            submit=lambda work: self._wait_for([work])[0],
            write_in_queue=self._write_in_queue,
            write_all_in_queue=self._write_all_in_queue,
            submit_later=self._follow_up,
            failures=lambda: _backlog(self._server.current).failures,
        ):
            yield

    def write(self, process: Process, work: Job, hear: Callable[[object], None]) -> None:
        """As a socket does. The answer is heard once its batch is over, however that ends."""
        answer: Future[Any] = Future()
        process.unheard[answer] = hear
        _backlog(process).waiting.append(writer.Job(work, answer))
        self._wake(process)

    def _wake(self, process: Process) -> None:
        if not process.will_write:
            process.will_write = True
            wait = self._rates.rng.uniform(0, self._slowness)
            self._timeline.after(wait, partial(self._turn, process))

    def _turn(self, process: Process) -> None:
        backlog = _backlog(process)
        backlog.enqueue_due_jobs()
        if process.is_up and backlog.waiting:
            self._meddle(process)
        process.will_write = False
        while process.is_up and backlog.waiting and not process.is_writing:
            self._server.run(process, self._do_a_batch)
        if process.is_up and backlog.waiting:
            self._wake(process)

    def _meddle(self, process: Process) -> None:
        """Another process gets in first, at a table that this one remembers."""
        work = _backlog(process).waiting[0].work
        others = [each for each in self._server.free if each is not process]
        if others and isinstance(work, Step) and process.memory.holds(work.key):
            for kind, change in (("rival change", _make_a_version), ("rival reading", id)):
                if self._rates.brings(kind):
                    self._timeline.note(kind, str(work.key))
                    self._server.run(self._rates.rng.choice(others), Step(work.key, change))

    def _do_a_batch(self) -> None:
        server, process = self._server, self._server.current
        batch = _backlog(process).next_batch()
        steps = [job.work for job in batch if isinstance(job.work, Step)]
        if steps:
            self._timeline.note("batch", f"{process.name}, tables {[step.key for step in steps]}")
        if len(steps) > 1:
            self._timeline.count("batch of several tables")
            self._sabotage(batch)
        faults, began = server.faults, self._timeline.now
        process.is_writing = True
        try:
            _backlog(process).do(batch)
        finally:
            process.is_writing, server.fuse = False, None
            if len(steps) > 1 and server.faults > faults:
                self._timeline.count("failed batch")
            self._hand_out(process, batch, has_stalled=self._timeline.now > began)

    def _sabotage(self, batch: list[writer.Job]) -> None:
        rng, unheard = self._rates.rng, self._server.current.unheard
        # Those that give back an outage's time are left alone: a bug there would cost a turn.
        commands = [job.work for job in batch if job.answer is None or job.answer in unheard]
        if self._rates.brings("failed batch"):
            self._server.fuse = rng.randint(0, MOST_STATEMENTS)
        elif commands and self._rates.brings("broken step"):
            step: Any = rng.choice(commands)
            step.change = partial(self._break, step.change)

    def _break(self, change: Callable[[LiveTable], object], live: LiveTable) -> None:
        change(live)
        self._server.strike("broken step", InjectedBugError)

    def _hand_out(self, process: Process, batch: list[writer.Job], has_stalled: bool) -> None:
        for _, answer, _ in batch:
            if isinstance(answer, Future) and answer.done() and answer in process.unheard:
                hear, failure = process.unheard.pop(answer), answer.exception()
                if failure and not isinstance(failure, InjectedError | Refusal):
                    raise InvariantError(f"a command raised {failure!r}") from failure
                # After a stall, a refusal may have been overtaken by a second sending, elsewhere.
                if failure and has_stalled:
                    failure = InjectedError()
                with self._server.exposed(False):
                    hear(failure or answer.result())

    def _follow_up(self, seconds: float, work: Job) -> None:
        process = self._server.current
        if process.is_writing:
            self._timeline.count("timer")
            _backlog(process).schedule(seconds, writer.Job(work, None))
            self._timeline.after(max(0, seconds), partial(self._wake, process))

    def _wait_for(self, works: Sequence[Job]) -> list[Future[Any]]:
        """For another thread of the process, whose jobs go behind all that has queued."""
        process, answers = self._server.current, [Future[Any]() for _ in works]
        if process.is_writing:
            raise InvariantError("the writer waits for itself")
        _backlog(process).waiting.extend(map(writer.Job, works, answers))
        while not all(answer.done() for answer in answers):
            self._do_a_batch()
        return answers

    def _must_queue(self) -> bool:
        return self._server.current.backlog is not None and not connection.in_atomic_block

    def _write_in_queue(self, work: Job) -> object:
        return self._wait_for([work])[0].result() if self._must_queue() else work()

    def _write_all_in_queue(self, works: Sequence[Step[Any]]) -> list[Outcome]:
        if self._must_queue():
            return [Outcome.of(answer.result) for answer in self._wait_for(works)]
        return Step.run_all(works)


def _backlog(process: Process) -> writer.Backlog:
    assert process.backlog, "a worker has no writer"
    return process.backlog


def _make_a_version(live: LiveTable) -> None:
    live.changed = True
