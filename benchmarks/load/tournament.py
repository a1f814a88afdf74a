"""A late round of a large Swiss: its clocks, a crash in the middle, and the way to the next."""

import asyncio
import time
from collections import defaultdict
from itertools import count, cycle
from random import Random

from benchmarks.load.club import Club, note
from benchmarks.load.line import Line, Message
from benchmarks.load.moves import percentile_ms
from benchmarks.load.pages import LANGUAGE, PageParty, keep_reading
from benchmarks.load.party import Party

ROUNDS_BEFORE = 3
TURN_SECONDS = 5
THOUGHT_SECONDS = (1, 3)
CLOCK_PLAYS_EVERY = 9
"""Turns. Any sooner, and one player could miss two in a row and be marked away."""


class Field:
    """All the players. Each follows their own socket to wherever they are called."""

    def __init__(self, club: Club, sessions: list[str], in_browsers: bool) -> None:
        self._club, self._sessions, self._in_browsers = club, sessions, in_browsers
        self.parties: dict[str, Party] = {}
        self.called_at = 0.0
        self._to_leave: list[Party] = []
        self._coming: list[asyncio.Task[None]] = []
        self._everybody_is_called = asyncio.Event()
        self._calls: dict[str, int] = defaultdict(int)
        self._contributed: set[tuple[str | None, str]] = set()

    async def connect(self) -> None:
        self._calls.clear()
        self._to_leave.clear()
        await asyncio.gather(*map(self._listen, cycle(self._club.ports), self._sessions))

    async def seated(self) -> list[Party]:
        """Wait until everybody has been called, and has seen their table."""
        await self._everybody_is_called.wait()
        await asyncio.gather(*self._coming)
        parties = list(self.parties.values())
        self.parties, self._coming, self._to_leave = {}, [], parties.copy()
        self._everybody_is_called.clear()
        return parties

    async def _listen(self, port: int, session: str) -> None:
        def hear(line: Line, message: Message) -> None:
            if message["type"] == "beat" and message["version"] > self._calls[session]:
                line.say({"type": "sync"})
            elif message["type"] == "seat" and message["version"] > self._calls[session]:
                while self._to_leave:
                    self._to_leave.pop().leave()
                self._calls[session], self.called_at = message["version"], time.perf_counter()
                path = f"/tables/{message['table']}/"
                self._coming.append(asyncio.create_task(self._go(session, path)))
                if len(self._coming) == len(self._sessions):
                    self._everybody_is_called.set()

        await Line(hear).open(port, f"/me/{LANGUAGE * self._in_browsers}", session)

    async def _go(self, session: str, path: str) -> None:
        if path not in self.parties:
            self.parties[path] = (
                PageParty(path, self._contributed) if self._in_browsers else Party(path, [])
            )
        await self.parties[path].add(self._club.port_for(path), session)


async def _play_as_people(party: Party, until: float, late: list[float], took: list[float]) -> None:
    rng = Random(party.path)
    for turn in count(rng.randrange(CLOCK_PLAYS_EVERY)):
        await party.ready()
        left = until - time.perf_counter()
        if left < 0 or party.is_closed:
            return
        # Or the tables that have stopped would run out of time too, waiting for this one.
        if turn % CLOCK_PLAYS_EVERY or left < TURN_SECONDS:
            await asyncio.sleep(rng.uniform(*THOUGHT_SECONDS))
            took.append(await party.move())
        else:
            late.append(await party.run_out_of_time())


async def _play_out(party: Party, held_back: asyncio.Future[object] | None = None) -> None:
    await party.ready()
    while not party.is_closed:
        if held_back:
            await asyncio.wait([held_back], timeout=TURN_SECONDS / 2)
        await party.move()
        await party.ready()


async def measure(
    club: Club, players: int, seconds: float, pages: bool, readers: int
) -> dict[str, float]:
    note(f"Entering {players} players, and skipping {ROUNDS_BEFORE} rounds…")
    event = club.stage("swiss", players=players, skip=ROUNDS_BEFORE, turn_seconds=TURN_SECONDS)
    club.start()
    field = Field(club, event["sessions"], pages)
    await field.connect()
    await asyncio.to_thread(club.stage, "call_round")
    first = await field.seated()
    await asyncio.to_thread(club.stage, "deal_now")

    note("Playing…")
    late: list[float] = []
    took: list[float] = []
    until = time.perf_counter() + seconds
    await asyncio.gather(
        *(_play_as_people(party, until, late, took) for party in first),
        *(
            keep_reading(club.ports[0], event["path"], s, until)
            for s in event["sessions"][:readers]
        ),
    )

    note("Crashing…")
    club.stop()
    began = time.perf_counter()
    club.start()
    restarted = time.perf_counter()
    await field.connect()
    last, *others = again = await field.seated()
    reconnected = time.perf_counter()

    note("Finishing the round…")
    rest = asyncio.gather(*map(_play_out, others))
    await asyncio.gather(rest, _play_out(last, rest))
    ended, cpu_seconds = time.perf_counter(), club.cpu_seconds()
    note("Waiting for the next…")
    await field.seated()
    seated = time.perf_counter()
    note(f"The change of round took {club.cpu_seconds() - cpu_seconds:.1f} s of the club's CPU.")

    club.verify(sum(party.sent for party in (*first, *again)))
    return {
        "called_s": round(field.called_at - ended, 1),
        "seated_s": round(seated - ended, 1),
        "lateness_p50_ms": percentile_ms(late, 0.5),
        "lateness_p99_ms": percentile_ms(late, 0.99),
        "move_p50_ms": percentile_ms(took, 0.5),
        "move_p99_ms": percentile_ms(took, 0.99),
        "restart_s": round(restarted - began, 1),
        "reconnect_s": round(reconnected - restarted, 1),
    }
