"""A network that drops, doubles, delays and reorders commands, answers, pushes and tasks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from celery.signals import before_task_publish
from channels.layers import channel_layers

from core.errors import Refusal
from core.sockets.layer import LocalChannelLayer, Message
from games.engine.changes import Step
from games.engine.commands import COMMANDS, Sender
from gorbclub import tasks
from gorbclub.celery import app
from gorbclub.simulation import queries
from gorbclub.simulation.errors import InjectedError
from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.invariants import Invariants, SentMove
from gorbclub.simulation.server import Process, Server
from gorbclub.simulation.timeline import Job, Timeline
from gorbclub.simulation.writers import Writers

T = TypeVar("T")
Reply = Callable[[object], None]

MAX_DELAY = 40
RETRY_SECONDS = 2
IDLE_SWEEP_SECONDS = 4


class Network:
    def __init__(
        self, timeline: Timeline, rates: FaultRates, server: Server, invariants: Invariants
    ) -> None:
        self.unanswered = 0
        """The number of requests that are still being retried."""
        self._swept_at = 0.0
        self._timeline, self._rates, self._server = timeline, rates, server
        self._writers, self._invariants = Writers(timeline, rates, server), invariants
        self._routes: dict[tuple[int, int], Process] = {}
        """The process that holds each socket, by table id and player id."""

    @contextmanager
    def installed(self, on_push: Callable[[str, Message], None]) -> Iterator[None]:
        """Capture every Celery task and every push, and start queueing the sweep as beat does."""
        before = channel_layers.set("default", _CapturingLayer(on_push))
        before_task_publish.connect(self._capture_task)
        self._timeline.every(lambda: 0.25, self._beat)
        try:
            with self._writers.installed():
                yield
        finally:
            before_task_publish.disconnect(self._capture_task)
            channel_layers.set("default", before or LocalChannelLayer())
            app.control.purge()

    def deliver(self, what: str, arrive: Job) -> None:
        """Schedule `arrive` once, twice, late or never. `what` describes it in the trace."""
        rates = self._rates
        if rates.occurs("dropped"):
            self._timeline.note("dropped", what)
            return
        if rates.occurs("doubled"):
            self._timeline.note("doubled", what)
            self._timeline.after(rates.duration(MAX_DELAY), arrive)
        if rates.occurs("delayed"):
            self._timeline.note("delayed", what)
            self._timeline.after(rates.duration(MAX_DELAY), arrive)
        else:
            self._timeline.after(rates.rng.uniform(0.005, 0.05), arrive)

    def to_server(self, what: str, job: Job) -> None:
        """Send a task or a page's request to any free process."""

        def arrive() -> None:
            if free := self._server.free:
                process = self._rates.rng.choice(free)
                self._timeline.note("step", f"{what}, on {process.name}")
                self._server.run(process, job)

        self.deliver(what, arrive)

    def ask(
        self, what: str, work: Callable[[], T], check: Callable[[T | Refusal], None] | None = None
    ) -> None:
        """Send a request until an answer gets back. `check` sees each answer that is given."""

        def serve(reply: Reply) -> None:
            answer: T | Refusal
            try:
                answer = work()
            except Refusal as refusal:
                answer = refusal
            if check:
                with self._server.faults_enabled(False):
                    check(answer)
            reply(answer)

        self._retry_until_answered(what, lambda reply: self.to_server(what, partial(serve, reply)))

    def command(self, name: str, table_id: int, player_id: int, **fields: Any) -> None:
        """Send a command on a table's socket until an answer gets back."""
        what = f"{name} by {player_id} at {table_id} {' '.join(map(str, fields.values()))}"
        move = SentMove(table_id, player_id, **fields) if name == "move" else None

        def queue(reply: Reply, process: Process) -> None:
            if move:
                self._invariants.move_queued(move, process)
            elif name == "ready":
                self._invariants.ready_queued(table_id, player_id, **fields)
            work = COMMANDS[name].job(table_id, Sender(player_id), **fields)
            self._writers.write(process, work, partial(hear, reply, process))

        def hear(reply: Reply, process: Process, answer: object) -> None:
            if move:
                self._invariants.move_answered(move, process, answer)
            if not isinstance(answer, InjectedError):
                reply(answer)

        def send(reply: Reply) -> None:
            self._by_socket(what, table_id, player_id, partial(queue, reply))

        self._retry_until_answered(what, send)

    def notify(self, what: str, player_id: int, step: Callable[[], Step[Any]]) -> None:
        """Send, with no retry, a step that a socket queues by itself as it opens or closes."""

        def queue(process: Process) -> None:
            self._writers.write(process, step(), lambda _answer: None)

        self._by_socket(what, step().key, player_id, queue)

    def _retry_until_answered(self, what: str, send: Callable[[Reply], None]) -> None:
        is_answered = False
        self.unanswered += 1

        def reply(answer: object) -> None:
            if isinstance(answer, Refusal):
                self._timeline.note("refusal", f"{what}: {answer.code}")
            self.deliver(f"the answer to {what}", hear)

        def hear() -> None:
            nonlocal is_answered
            self.unanswered -= not is_answered
            is_answered = True

        def again() -> None:
            if not is_answered:
                send(reply)
                self._timeline.after(RETRY_SECONDS, again)

        again()

    def _by_socket(
        self, what: str, table_id: int, player_id: int, queue: Callable[[Process], None]
    ) -> None:
        def arrive() -> None:
            if self._server.is_up:
                process = self._process_for(table_id, player_id)
                self._timeline.note("step", f"{what}, on {process.name}")
                queue(process)

        self.deliver(what, arrive)

    def _process_for(self, table_id: int, player_id: int) -> Process:
        """Route as the proxy does: a table's sockets go to one process, unless a fault occurs."""
        process, serving = self._routes.get((table_id, player_id)), self._server.serving
        if process and process.is_up and self._rates.occurs("moved socket"):
            self._timeline.note("moved socket")
            process = self._rates.rng.choice(serving)
        elif not (process and process.is_up):
            # Neighbouring tables share a process, or so few would seldom meet in a batch.
            at = table_id // 3 + self._rates.occurs("wrong process")
            process = serving[at % len(serving)]
        self._routes[table_id, player_id] = process
        return process

    def _beat(self) -> None:
        """Queue the sweep. Most idle sweeps are skipped, or they would take half of the run."""
        now = self._timeline.now
        if self._server.is_up and (
            now - self._swept_at >= IDLE_SWEEP_SECONDS or queries.is_any_due()
        ):
            self._swept_at = now
            self.to_server("sweep", tasks.sweep)

    def _capture_task(self, sender: str, body: Any, **_signal: object) -> None:
        arguments, keywords, _ = body
        self.to_server(f"{sender}{arguments}", lambda: app.tasks[sender](*arguments, **keywords))


class _CapturingLayer(LocalChannelLayer):
    def __init__(self, on_push: Callable[[str, Message], None]) -> None:
        super().__init__()
        self._on_push = on_push

    def group_send_nowait(self, group: str, message: Message) -> None:
        for push in message["pushes"]:
            self._on_push(push["topic"], push)
