"""Each web process's writer, with its real queue, driven by the timeline in place of a thread.

The writer is slow on purpose, so that about one batch in ten holds several tables.
"""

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

MAX_STATEMENTS = 8
"""This is more than most batches make, so that some batches fail only at the commit."""


class Writers:
    def __init__(self, timeline: Timeline, rates: FaultRates, server: Server) -> None:
        self._timeline, self._rates, self._server = timeline, rates, server
        self._max_wait = rates.rng.choice([0.05, 0.3, 0.3, 0.5])
        """The longest that a job waits, in seconds. With few tables, only waiting fills a batch."""

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Replace the functions of `core.db.writer` that would use its thread."""
        with patch.multiple(
            writer,
            submit=lambda work: self._wait_for([work])[0],
            write_in_queue=self._write_in_queue,
            write_all_in_queue=self._write_all_in_queue,
            submit_later=self._submit_later,
            failures=lambda: _backlog(self._server.current).failures,
        ):
            yield

    def write(self, process: Process, work: Job, on_answer: Callable[[object], None]) -> None:
        """Queue a job as a socket does. `on_answer` is called however its batch ends."""
        answer: Future[Any] = Future()
        process.callbacks[answer] = on_answer
        _backlog(process).waiting.append(writer.Job(work, answer))
        self._wake(process)

    def _wake(self, process: Process) -> None:
        if not process.is_scheduled:
            process.is_scheduled = True
            wait = self._rates.rng.uniform(0, self._max_wait)
            self._timeline.after(wait, partial(self._drain, process))

    def _drain(self, process: Process) -> None:
        backlog = _backlog(process)
        backlog.enqueue_due_jobs()
        if process.is_up and backlog.waiting:
            self._maybe_race(process)
        process.is_scheduled = False
        while process.is_up and backlog.waiting and not process.is_writing:
            self._server.run(process, self._run_batch)
        if process.is_up and backlog.waiting:
            self._wake(process)

    def _maybe_race(self, process: Process) -> None:
        """Let another process get in first at a table that this one has cached."""
        work = _backlog(process).waiting[0].work
        others = [each for each in self._server.free if each is not process]
        if others and isinstance(work, Step) and process.table_cache.holds(work.key):
            for kind, change in (("rival change", _raise_version), ("rival reading", id)):
                if self._rates.occurs(kind):
                    self._timeline.note(kind, str(work.key))
                    self._server.run(self._rates.rng.choice(others), Step(work.key, change))

    def _run_batch(self) -> None:
        server, process = self._server, self._server.current
        batch = _backlog(process).next_batch()
        steps = [job.work for job in batch if isinstance(job.work, Step)]
        if steps:
            self._timeline.note("batch", f"{process.name}, tables {[step.key for step in steps]}")
        if len(steps) > 1:
            self._timeline.count("batch of several tables")
            self._maybe_break(batch)
        faults, began = server.faults, self._timeline.now
        process.is_writing = True
        try:
            _backlog(process).do(batch)
        finally:
            process.is_writing, server.statements_until_failure = False, None
            if len(steps) > 1 and server.faults > faults:
                self._timeline.count("failed batch")
            self._deliver_answers(process, batch, has_stalled=self._timeline.now > began)

    def _maybe_break(self, batch: list[writer.Job]) -> None:
        rng, callbacks = self._rates.rng, self._server.current.callbacks
        # Steps that give back an outage's time are spared, since a bug there would cost a turn.
        commands = [job.work for job in batch if job.answer is None or job.answer in callbacks]
        if self._rates.occurs("failed batch"):
            self._server.statements_until_failure = rng.randint(0, MAX_STATEMENTS)
        elif commands and self._rates.occurs("broken step"):
            step: Any = rng.choice(commands)
            step.change = partial(self._break, step.change)

    def _break(self, change: Callable[[LiveTable], object], live: LiveTable) -> None:
        change(live)
        self._server.inject("broken step", InjectedBugError)

    def _deliver_answers(
        self, process: Process, batch: list[writer.Job], has_stalled: bool
    ) -> None:
        for _, answer, _ in batch:
            if isinstance(answer, Future) and answer.done() and answer in process.callbacks:
                on_answer, failure = process.callbacks.pop(answer), answer.exception()
                if failure and not isinstance(failure, InjectedError | Refusal):
                    raise InvariantError(f"a command raised {failure!r}") from failure
                # During a stall, a retry at another process may have made this refusal out of date.
                if failure and has_stalled:
                    failure = InjectedError()
                with self._server.faults_enabled(False):
                    on_answer(failure or answer.result())

    def _submit_later(self, seconds: float, work: Job) -> None:
        process = self._server.current
        if process.is_writing:
            self._timeline.count("timer")
            _backlog(process).schedule(seconds, writer.Job(work, None))
            self._timeline.after(max(0, seconds), partial(self._wake, process))

    def _wait_for(self, works: Sequence[Job]) -> list[Future[Any]]:
        """Queue jobs for another thread of the process, and run batches until they are done."""
        process, answers = self._server.current, [Future[Any]() for _ in works]
        if process.is_writing:
            raise InvariantError("the writer waits for itself")
        _backlog(process).waiting.extend(map(writer.Job, works, answers))
        while not all(answer.done() for answer in answers):
            self._run_batch()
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


def _raise_version(live: LiveTable) -> None:
    live.changed = True
