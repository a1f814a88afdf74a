"""Simulated time: a queue of things to happen, and a record of those that have."""

import heapq
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count

EPOCH = datetime(2030, 1, 4, 19, tzinfo=UTC)

Job = Callable[[], object]


class Timeline:
    def __init__(self, set_clock: Callable[[datetime], None], tell: Callable[[str], None]) -> None:
        self.now = 0.0
        """In seconds from the epoch."""
        self.tally: Counter[str] = Counter()
        self._set_clock, self._tell = set_clock, tell
        self._queue: list[tuple[float, int, Job]] = []
        self._order = count()

    def after(self, seconds: float, job: Job) -> None:
        heapq.heappush(self._queue, (self.now + seconds, next(self._order), job))

    def every(self, seconds: Callable[[], float], job: Job) -> None:
        def again() -> None:
            self.after(seconds(), again)
            job()

        self.after(seconds(), again)

    def step(self) -> None:
        self.now, _, job = heapq.heappop(self._queue)
        self._set_clock(EPOCH + timedelta(seconds=self.now))
        job()

    def count(self, kind: str) -> None:
        self.tally[kind] += 1

    def note(self, kind: str, detail: str = "") -> None:
        self.count(kind)
        self._tell(f"{self.now:9.3f}  {kind}: {detail}" if detail else f"{self.now:9.3f}  {kind}")
