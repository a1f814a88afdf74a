"""What carries commands, answers, pushes and tasks: not always, not once and not in order."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from celery.signals import before_task_publish
from channels.layers import channel_layers

from gorbclub import tasks
from gorbclub.celery import app
from gorbclub.simulation import queries
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.machine import Injected, Machine
from gorbclub.simulation.timeline import Job, Timeline
from realtime.layer import LocalChannelLayer, Message
from realtime.refusals import Refusal

T = TypeVar("T")

LONGEST_DELAY = 40
ASK_AGAIN = 2
IDLE_SWEEP = 4


class Network:
    def __init__(self, timeline: Timeline, weather: FaultRates, machine: Machine) -> None:
        self.unanswered = 0
        self._swept_at = 0.0
        self._timeline, self._weather, self._machine = timeline, weather, machine

    @contextmanager
    def wired(self, on_push: Callable[[str, Message], None]) -> Iterator[None]:
        """Take every task that is queued and every push that is published, and start beat."""
        before = channel_layers.set("default", _Tap(on_push))
        before_task_publish.connect(self._take_task)
        self._timeline.every(lambda: 0.25, self._beat)
        try:
            yield
        finally:
            before_task_publish.disconnect(self._take_task)
            channel_layers.set("default", before or LocalChannelLayer())
            app.control.purge()

    def carry(self, what: str, arrive: Job) -> None:
        weather = self._weather
        if weather.brings("dropped"):
            self._timeline.note("dropped", what)
            return
        if weather.brings("doubled"):
            self._timeline.note("doubled", what)
            self._timeline.after(weather.lasting(LONGEST_DELAY), arrive)
        if weather.brings("delayed"):
            self._timeline.note("delayed", what)
            self._timeline.after(weather.lasting(LONGEST_DELAY), arrive)
        else:
            self._timeline.after(weather.rng.uniform(0.005, 0.05), arrive)

    def to_server(self, what: str, job: Job) -> None:
        def arrive() -> None:
            if self._machine.is_up:
                self._timeline.note("step", what)
                self._machine.run(job)

        self.carry(what, arrive)

    def ask(
        self, what: str, work: Callable[[], T], check: Callable[[T | Refusal], None] | None = None
    ) -> None:
        """Send a command until an answer gets back. `check` sees each answer that is given."""
        is_answered = False
        self.unanswered += 1

        def serve() -> None:
            answer: T | Refusal
            try:
                answer = work()
            except Injected:
                self._machine.failures += 1
                raise
            except Refusal as refusal:
                answer = refusal
                self._timeline.note("refusal", f"{what}: {refusal.code}")
            if check:
                with self._machine.exposed(False):
                    check(answer)
            self.carry(f"the answer to {what}", hear)

        def hear() -> None:
            nonlocal is_answered
            self.unanswered -= not is_answered
            is_answered = True

        def send() -> None:
            if not is_answered:
                self.to_server(what, serve)
                self._timeline.after(ASK_AGAIN, send)

        send()

    def _beat(self) -> None:
        """Most sweeps that would find nothing to do are left out, or they would be half the run."""
        now = self._timeline.now
        if self._machine.is_up and (now - self._swept_at >= IDLE_SWEEP or queries.is_any_due()):
            self._swept_at = now
            self.to_server("sweep", tasks.sweep)

    def _take_task(self, sender: str, body: Any, **_signal: object) -> None:
        arguments, keywords, _ = body
        self.to_server(f"{sender}{arguments}", lambda: app.tasks[sender](*arguments, **keywords))


class _Tap(LocalChannelLayer):
    def __init__(self, on_push: Callable[[str, Message], None]) -> None:
        super().__init__()
        self._on_push = on_push

    def group_send_nowait(self, group: str, message: Message) -> None:
        for push in message["pushes"]:
            self._on_push(push["topic"], push)
