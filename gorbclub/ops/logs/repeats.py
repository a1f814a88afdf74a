"""An outage makes the same line of code complain many times a second. The log needs it once."""

import logging
import threading
import time
import traceback
from dataclasses import dataclass

MOST = 3
SECONDS = 60.0


@dataclass
class _Run:
    began: float
    count: int = 0


class FewRepeats(logging.Filter):
    """Passes the first few of a kind each minute, and later says how many it left out."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._runs: dict[tuple[object, ...], _Run] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind, now = _kind_of(record), time.monotonic()
        with self._lock:
            run = self._runs.setdefault(kind, _Run(now))
            if now - run.began >= SECONDS:
                if run.count > MOST:
                    # The arguments stay apart, for the formatter to redact.
                    record.msg = f"{record.msg} [{run.count - MOST} more like this were left out]"
                run.began, run.count = now, 0
            run.count += 1
            return run.count <= MOST


def _kind_of(record: logging.LogRecord) -> tuple[object, ...]:
    """One line logs every page's failure, so errors are told apart by where they were raised."""
    error, _, trace = record.exc_info or (None, None, None)
    raised_at = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)][-1:]
    return record.pathname, record.lineno, error, *raised_at
