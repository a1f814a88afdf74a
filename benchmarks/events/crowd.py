"""Many readers at once: a room of phones opening one page, and pages that stay open on an event."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice

from benchmarks.events import staging
from benchmarks.events.staging import People
from benchmarks.events.stopwatch import Stopwatch
from benchmarks.load.club import note
from benchmarks.load.line import Line, Message
from tournaments.models import Tournament

PHONES = 60
OPEN_PAGES = 2000
FEWEST_ENTRANTS = 1000
"""For the open pages, which take half a minute to measure."""
SECONDS = 30
CHANGES_PER_SECOND = 3
REST_SECONDS, REST_PER_WAIT, LONGEST_REST_SECONDS = 0.7, 4, 15
"""As in `live_page.js`."""


def measure(watch: Stopwatch, cup: Tournament, people: People) -> None:
    """In a round that is being played."""
    path, size = cup.get_absolute_url(), cup.entries.count()
    sessions = [people.sessions[member] for member in people.members[:size]]
    for name, address in ("event's page", path), ("lobby", "/"):
        if watch.wants(row := f"crowd: {PHONES} phones open the {name}"):
            staging.change(cup)
            with watch.timing(row):
                asyncio.run(_open_at_once(watch.port, address, sessions))
    if size >= FEWEST_ENTRANTS and watch.wants(row := f"crowd: {OPEN_PAGES} open pages"):
        actions = cycle(["retire/", "back/"])
        with asyncio.Runner() as runner:
            pages = runner.run(_open_pages(watch.port, path, sessions))
            with watch.timing(row):
                waits = runner.run(
                    _keep_changing(pages, lambda: watch.ask(path + next(actions), sessions[2], {}))
                )
            runner.run(_close(pages))
        median, longest = waits[len(waits) // 2] * 1000, waits[-1] * 1000
        note(f"{len(waits)} refreshes: the median took {median:.0f} ms, the longest {longest:.0f}")


async def _open_at_once(port: int, path: str, sessions: Sequence[str]) -> None:
    await asyncio.gather(*(_fetch(port, path, each) for each in islice(cycle(sessions), PHONES)))


class OpenPage:
    """Follows its socket and refreshes itself as `live_page.js` does."""

    def __init__(self, port: int, path: str, session: str) -> None:
        self._port, self._path, self._session = port, path, session
        self._is_behind = asyncio.Event()
        self._shown = self._spread_seconds = 0
        self.waits: list[float] = []

    async def open(self) -> Line:
        # As a visitor, since a member may hold only a few sockets.
        return await Line(self._hear).open(self._port, f"{self._path}?patient=page")

    def _hear(self, _line: Line, message: Message) -> None:
        if "version" in message:
            self._spread_seconds = message.get("spread_seconds", 0)
            self._shown = self._shown or message["version"]
            if message["version"] != self._shown:
                self._is_behind.set()

    async def keep_live(self) -> None:
        while await self._is_behind.wait():
            turn = random.random()
            await asyncio.sleep(turn * self._spread_seconds)
            self._is_behind.clear()
            began = time.perf_counter()
            headers = f"X-Live-Refresh: 1\r\nX-Live-Version: {self._shown}\r\n"
            await _fetch(self._port, self._path, self._session, headers)
            self.waits.append(time.perf_counter() - began)
            rest = min(REST_PER_WAIT * self.waits[-1], LONGEST_REST_SECONDS)
            await asyncio.sleep(max(REST_SECONDS, rest, (1 - turn) * self._spread_seconds))


async def _open_pages(port: int, path: str, sessions: Sequence[str]) -> dict[OpenPage, Line]:
    pages = [OpenPage(port, path, each) for each in islice(cycle(sessions), OPEN_PAGES)]
    return {page: await page.open() for page in pages}


async def _keep_changing(pages: dict[OpenPage, Line], change: Callable[[], object]) -> list[float]:
    """As results come in at a round's end. Returns the seconds that each refresh took."""
    tasks = [asyncio.create_task(page.keep_live()) for page in pages]
    for _ in range(SECONDS * CHANGES_PER_SECOND):
        await asyncio.gather(asyncio.to_thread(change), asyncio.sleep(1 / CHANGES_PER_SECOND))
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    return sorted(wait for page in pages for wait in page.waits)


async def _close(pages: dict[OpenPage, Line]) -> None:
    for line in pages.values():
        line.close()
    await asyncio.sleep(1)  # for the server to see them go, before the next row is timed


async def _fetch(port: int, path: str, session: str, headers: str = "") -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: sessionid={session}\r\n"
        f"Accept-Encoding: gzip\r\nConnection: close\r\n{headers}\r\n".encode()
    )
    answer = await reader.read()
    writer.close()
    assert answer.startswith(b"HTTP/1.1 200"), f"{path} answered {answer[:20]!r}"
