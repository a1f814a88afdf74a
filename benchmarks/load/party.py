"""The players of one table, and whoever watches it, each on a socket of their own."""

import asyncio
import os
import time
from collections.abc import Sequence
from itertools import cycle
from random import Random

from benchmarks.load.line import Line, Message


class Party:
    def __init__(self, path: str, sessions: Sequence[str], contributes: bool = False) -> None:
        self.path, self._sessions, self._contributes = path, sessions, contributes
        self.sent = 0
        self._rng = Random(path)
        self._lines: list[Line] = []
        self._view: Message = {"version": 0}
        """The newest that anybody has had."""
        self._have_it, self._seen_at = 0, 0.0
        self._turn: tuple[Line, list[str]] | None = None
        self._commitments: dict[Line, str] = {}
        self._rematches: list[str] = []
        self._news = asyncio.Event()
        self._trouble: Message | None = None

    async def sit(self, ports: Sequence[int]) -> None:
        """With several ports, the players of this table are on different processes."""
        for session, port in zip(self._sessions, cycle(ports), strict=False):
            await self.add(port, session)

    async def add(self, port: int, session: str | None = None) -> None:
        """Returns once the new socket has seen the table."""
        self._lines.append(line := Line(self._hear))
        await line.open(port, self.path, session)
        while not line.version:
            await self._any_news()

    def leave(self) -> None:
        for line in self._lines:
            line.close()

    @property
    def is_closed(self) -> bool:
        return bool(self._view["version"] and self._view["table"]["status"] == "closed")

    async def ready(self) -> None:
        """Wait until everybody has the newest view, and it is somebody's turn or all over."""
        while not (self._is_level and (self._turn or self.is_closed)):
            await self._any_news()

    async def move(self) -> float:
        """Make any legal move. Returns the seconds until every socket had it."""
        await self.ready()
        assert self._turn, f"{self.path} has closed"
        (line, legal), version = self._turn, self._view["version"]
        self.sent += 1
        action, began = self._rng.choice(legal), time.perf_counter()
        line.say({"type": "move", "id": f"m{version}", "version": version, "action": action})
        await self._next_turn()
        return time.perf_counter() - began

    async def run_out_of_time(self) -> float:
        """Leave the turn to the clock. Returns how long after its end the move was seen."""
        clock = self._view["table"]["clock"]
        ends_at = self._seen_at + (clock["turn_ms"] + clock["time_bank_ms"]) / 1000
        await self._next_turn()
        return time.perf_counter() - ends_at

    async def rematch(self) -> str:
        """Everybody sits down again. Returns the path of their new table."""
        for line in self._lines:
            line.say({"type": "rematch", "id": "r"})
        while len(self._rematches) < len(self._lines):
            await self._any_news()
        return self._rematches[0]

    async def _next_turn(self) -> None:
        version = self._view["version"]
        while not (self._view["version"] > version and self._is_level):
            await self._any_news()

    @property
    def _is_level(self) -> bool:
        return self._have_it >= len(self._lines)

    async def _any_news(self) -> None:
        if not self._trouble:
            self._news.clear()
            await self._news.wait()
        if self._trouble:
            raise RuntimeError(f"{self.path} was told {self._trouble}")

    def _hear(self, line: Line, message: Message) -> None:
        kind = message["type"]
        if kind == "view":
            self._see(line, message)
        elif kind == "ack" and "table" in message:
            self._rematches.append(f"/tables/{message['table']}/")
            self._news.set()
        elif kind not in ("ack", "beat") and message.get("code") != "not_collecting":
            self._trouble = message
            self._news.set()

    def _see(self, line: Line, view: Message) -> None:
        if view["version"] <= line.version:
            return
        if not line.version:
            self._news.set()
        line.version = view["version"]
        if view["version"] > self._view["version"]:
            self._view, self._have_it, self._turn = view, 0, None
            self._seen_at = time.perf_counter()
        if view["version"] == self._view["version"]:
            self._have_it += 1
            if view["you"] and view["you"]["legal"]:
                self._turn = line, view["you"]["legal"]
            if self._is_level:
                self._news.set()
        if self._contributes and view["you"] and (deal := view["table"]["next_deal"]):
            self._contribute(line, deal["commitment"])

    def _contribute(self, line: Line, commitment: str) -> None:
        """As a browser does, once for each deal."""
        if self._commitments.get(line) != commitment:
            self._commitments[line] = commitment
            values = {"commitment": commitment, "randomness": os.urandom(32).hex()}
            line.say({"type": "contribute", "id": "c", **values})
