"""Pages, asked for as a browser would."""

import asyncio
import random
import time

from benchmarks.load.line import Line, Message
from benchmarks.load.party import Party

LANGUAGE = "?language=ru"
REST_SECONDS = 0.7
REST_PER_WAIT = 4
LONGEST_REST_SECONDS = 15
"""These three are as in `live_page.js`."""


class PageParty(Party):
    """A table's players in browsers, which a call takes there with no page load.

    `tests/browser/test_one_page.py` holds this to what Chromium does.
    """

    def __init__(self, path: str, contributed: set[tuple[str | None, str]]) -> None:
        """`contributed` has sessions and commitments, and outlasts a lost line as a page does."""
        super().__init__(f"{path}page/{LANGUAGE}", [], contributes=True)
        self._contributed = contributed
        self._owners: list[str | None] = []
        """The session of each line."""
        self._heard: dict[Line, set[str]] = {}
        """The kinds of message that each has had."""

    async def add(self, port: int, session: str | None = None) -> None:
        """Returns once every page so far has all that it shows."""
        self._owners.append(session)
        await super().add(port, session)
        while not all({"page", "chat"} <= kinds for kinds in self._heard.values()):
            await self._any_news()

    def _hear(self, line: Line, message: Message) -> None:
        kind, heard = message["type"], self._heard.setdefault(line, set())
        if kind in ("page", "chat", "what_next"):
            heard.add(kind)
            self._news.set()
            return
        if kind == "beat" and message["version"] != line.version:
            line.say({"type": "sync"})
        elif kind == "view" and message["table"]["status"] == "closed" and "close" not in heard:
            heard.add("close")
            line.say({"type": "refresh", "id": "refresh"})
        super()._hear(line, message)

    def _contribute(self, line: Line, commitment: str) -> None:
        part = self._owners[self._lines.index(line)], commitment
        if part not in self._contributed:
            self._contributed.add(part)
            super()._contribute(line, commitment)


async def fetch(port: int, path: str, session: str, headers: str = "") -> int:
    """Read a page to its end, and return its status."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: sessionid={session}\r\n"
        f"Accept-Encoding: gzip\r\nConnection: close\r\n{headers}\r\n".encode()
    )
    answer = await reader.read()
    writer.close()
    return int(answer.split(maxsplit=2)[1])


async def keep_reading(port: int, path: str, session: str, until: float) -> None:
    """Like an open page, in a crowd, whose subject never stops changing."""
    latest: Message = {"version": 0}

    line = await Line(lambda _line, news: latest.update(news)).open(
        port, f"{path}?patient=page", session
    )
    shown = 0
    while True:
        turn, spread = random.random(), latest.get("spread_seconds", 0)
        if time.perf_counter() + turn * spread >= until:
            break
        await asyncio.sleep(turn * spread)
        began, version = time.perf_counter(), latest["version"]
        if version:
            await fetch(port, path, session, f"X-Live-Refresh: 1\r\nX-Live-Version: {shown}\r\n")
        shown, waited = version, time.perf_counter() - began
        rest = min(REST_PER_WAIT * waited, LONGEST_REST_SECONDS)
        rest = max(REST_SECONDS, rest, (1 - turn) * spread)
        await asyncio.sleep(min(rest, until - time.perf_counter()))
    line.close()
