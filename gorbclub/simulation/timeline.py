"""Simulated time: a queue of jobs to run, and a tally of the events so far."""

import heapq
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count

EPOCH = datetime(2030, 1, 4, 19, tzinfo=UTC)

Job = Callable[[], object]


class Timeline:
    def __init__(self, set_clock: Callable[[datetime], None], trace: Callable[[str], None]) -> None:
        self.now = 0.0
        """The seconds since `EPOCH`."""
        self.tally: Counter[str] = Counter()
        self._set_clock, self._trace = set_clock, trace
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
        """Move the clock to the next job, and run it."""
        self.now, _, job = heapq.heappop(self._queue)
        self._set_clock(EPOCH + timedelta(seconds=self.now))
        job()

    def count(self, kind: str) -> None:
        self.tally[kind] += 1

    def note(self, kind: str, detail: str = "") -> None:
        """Count an event, and write it to the trace."""
        self.count(kind)
        self._trace(f"{self.now:9.3f}  {kind}: {detail}" if detail else f"{self.now:9.3f}  {kind}")
