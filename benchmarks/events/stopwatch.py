"""Times a request, and the moves that a live table makes while it lasts."""

import asyncio
import http.client
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.load.club import note
from benchmarks.load.party import Party

PACE_SECONDS = 0.01
TIMEOUT_SECONDS = 300
_CSRF = "benchmark".ljust(32, "0")


class Figure(NamedTuple):
    ms: int
    move_ms: int


class Answer(NamedTuple):
    status: int
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    @property
    def errors(self) -> list[str]:
        return re.findall(r'class="errorlist.*?<li>(.*?)</li>', self.text)


class LiveTable:
    """Four people who move without a thought, but only while something is being timed."""

    def __init__(self, port: int, path: str, sessions: list[str]) -> None:
        self._port, self._path, self._sessions = port, path, sessions
        self._loop = asyncio.new_event_loop()
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> "LiveTable":
        self._thread.submit(self._loop.run_forever)
        asyncio.run_coroutine_threadsafe(self._sit(), self._loop).result(TIMEOUT_SECONDS)
        return self

    def __exit__(self, *_error: object) -> None:
        self._loop.call_soon_threadsafe(self._party.leave)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.shutdown()

    @property
    def moves(self) -> int:
        return self._party.sent

    @contextmanager
    def playing(self) -> Iterator[list[float]]:
        """Afterwards the list holds the seconds that each move took."""
        took: list[float] = []
        over = threading.Event()
        play = asyncio.run_coroutine_threadsafe(self._play(took, over), self._loop)
        try:
            yield took
        finally:
            over.set()
            play.result(TIMEOUT_SECONDS)

    async def _sit(self) -> None:
        self._party = Party(self._path, self._sessions)
        await self._party.sit([self._port])
        await self._party.ready()

    async def _play(self, took: list[float], over: threading.Event) -> None:
        while not (took and over.is_set()):
            took.append(await self._party.move())
            await asyncio.sleep(PACE_SECONDS)
            await self._party.ready()


class Stopwatch:
    def __init__(self, port: int, live: LiveTable, only: re.Pattern[str]) -> None:
        self.port, self._live, self._only = port, live, only
        self.figures: dict[str, Figure] = {}
        self.failures: list[str] = []

    def wants(self, row: str) -> bool:
        """A step with no name is never timed."""
        return bool(row and self._only.search(row))

    @contextmanager
    def timing(self, row: str) -> Iterator[None]:
        if not self.wants(row):
            yield
            return
        with self._live.playing() as moves:
            began = time.perf_counter()
            yield
            took = time.perf_counter() - began
        figure = self.figures[row] = Figure(round(1000 * took), round(1000 * max(moves)))
        note(f"{figure.ms:7} ms, a move {figure.move_ms:5} ms  {row}")

    def fail(self, row: str, why: str) -> None:
        """The run goes on, and fails at its end."""
        del self.figures[row]
        self.failures.append(why)
        note(f"FAILED: {why}")

    def ask(self, path: str, session: str, form: Mapping[str, object] | None = None) -> Answer:
        """With a `form`, it is posted."""
        headers = {"Cookie": f"sessionid={session}; csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        method, body = ("GET", None) if form is None else ("POST", urlencode(form))
        line = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)
        try:
            line.request(method, path, body, headers)
            response = line.getresponse()
            return Answer(response.status, response.read())
        finally:
            line.close()


def wait_until(is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not is_done():
        assert time.monotonic() < deadline, "the club never got there"
        time.sleep(0.03)
