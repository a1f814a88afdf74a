"""What carries commands, answers, pushes and tasks: not always, not once and not in order."""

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

LONGEST_DELAY = 40
ASK_AGAIN = 2
IDLE_SWEEP = 4


class Network:
    def __init__(
        self, timeline: Timeline, rates: FaultRates, server: Server, invariants: Invariants
    ) -> None:
        self.unanswered = 0
        self._swept_at = 0.0
        self._timeline, self._rates, self._server = timeline, rates, server
        self._writers, self._invariants = Writers(timeline, rates, server), invariants
        self._routes: dict[tuple[int, int], Process] = {}
        """By table and player, where the socket is."""

    @contextmanager
    def wired(self, on_push: Callable[[str, Message], None]) -> Iterator[None]:
        """Take every task that is queued and every push that is published, and start beat."""
        before = channel_layers.set("default", _Tap(on_push))
        before_task_publish.connect(self._take_task)
        self._timeline.every(lambda: 0.25, self._beat)
        try:
            with self._writers.wired():
                yield
        finally:
            before_task_publish.disconnect(self._take_task)
            channel_layers.set("default", before or LocalChannelLayer())
            app.control.purge()

    def carry(self, what: str, arrive: Job) -> None:
        rates = self._rates
        if rates.brings("dropped"):
            self._timeline.note("dropped", what)
            return
        if rates.brings("doubled"):
            self._timeline.note("doubled", what)
            self._timeline.after(rates.lasting(LONGEST_DELAY), arrive)
        if rates.brings("delayed"):
            self._timeline.note("delayed", what)
            self._timeline.after(rates.lasting(LONGEST_DELAY), arrive)
        else:
            self._timeline.after(rates.rng.uniform(0.005, 0.05), arrive)

    def to_server(self, what: str, job: Job) -> None:
        """For any process: a task, or a request for a page."""

        def arrive() -> None:
            if free := self._server.free:
                process = self._rates.rng.choice(free)
                self._timeline.note("step", f"{what}, on {process.name}")
                self._server.run(process, job)

        self.carry(what, arrive)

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
                with self._server.exposed(False):
                    check(answer)
            reply(answer)

        self._insist(what, lambda reply: self.to_server(what, partial(serve, reply)))

    def command(self, name: str, table_id: int, player_id: int, **fields: Any) -> None:
        """The same for a message on a table's socket."""
        what = f"{name} by {player_id} at {table_id} {' '.join(map(str, fields.values()))}"
        move = SentMove(table_id, player_id, **fields) if name == "move" else None

        def queue(reply: Reply, process: Process) -> None:
            if move:
                self._invariants.move_queued(move, process)
            work = COMMANDS[name].job(table_id, Sender(player_id), **fields)
            self._writers.write(process, work, partial(hear, reply, process))

        def hear(reply: Reply, process: Process, answer: object) -> None:
            if move:
                self._invariants.move_answered(move, process, answer)
            if not isinstance(answer, InjectedError):
                reply(answer)

        def send(reply: Reply) -> None:
            self._by_socket(what, table_id, player_id, partial(queue, reply))

        self._insist(what, send)

    def tell(self, what: str, player_id: int, step: Callable[[], Step[Any]]) -> None:
        """What a socket queues by itself as it opens or closes, and never sends again."""

        def queue(process: Process) -> None:
            self._writers.write(process, step(), lambda _answer: None)

        self._by_socket(what, step().key, player_id, queue)

    def _insist(self, what: str, send: Callable[[Reply], None]) -> None:
        is_answered = False
        self.unanswered += 1

        def reply(answer: object) -> None:
            if isinstance(answer, Refusal):
                self._timeline.note("refusal", f"{what}: {answer.code}")
            self.carry(f"the answer to {what}", hear)

        def hear() -> None:
            nonlocal is_answered
            self.unanswered -= not is_answered
            is_answered = True

        def again() -> None:
            if not is_answered:
                send(reply)
                self._timeline.after(ASK_AGAIN, again)

        again()

    def _by_socket(
        self, what: str, table_id: int, player_id: int, queue: Callable[[Process], None]
    ) -> None:
        def arrive() -> None:
            if self._server.is_up:
                process = self._process_for(table_id, player_id)
                self._timeline.note("step", f"{what}, on {process.name}")
                queue(process)

        self.carry(what, arrive)

    def _process_for(self, table_id: int, player_id: int) -> Process:
        """The proxy sends a table's sockets to one process, except when it does not."""
        process, serving = self._routes.get((table_id, player_id)), self._server.serving
        if process and process.is_up and self._rates.brings("moved socket"):
            self._timeline.note("moved socket")
            process = self._rates.rng.choice(serving)
        elif not (process and process.is_up):
            # Neighbours share a process, or so few tables would seldom meet in a batch.
            at = table_id // 3 + self._rates.brings("wrong process")
            process = serving[at % len(serving)]
        self._routes[table_id, player_id] = process
        return process

    def _beat(self) -> None:
        """Most sweeps that would find nothing to do are left out, or they would be half the run."""
        now = self._timeline.now
        if self._server.is_up and (now - self._swept_at >= IDLE_SWEEP or queries.is_any_due()):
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
