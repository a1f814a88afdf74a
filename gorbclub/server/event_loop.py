"""The event loop under either server: uvloop, or on Windows asyncio's with our own selector."""

import asyncio
import select
import selectors
import sys

MAX_SOCKETS = 512
POLL_SECONDS = 0.005
"""How long the selector waits on the first batch before it polls the others again."""


class BatchedSelector(selectors.SelectSelector):
    """Selects in batches. On Windows a 513th socket makes `select` raise, which ends the loop."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        keys = list(self.get_map().values())
        if len(keys) > MAX_SOCKETS:
            starts = range(0, len(keys), MAX_SOCKETS)
            if ready := [each for at in starts for each in _wait(keys[at : at + MAX_SOCKETS], 0)]:
                return ready
            timeout = POLL_SECONDS if timeout is None else min(timeout, POLL_SECONDS)
        # The first batch has the socket by which other threads wake the loop.
        return _wait(keys[:MAX_SOCKETS], None if timeout is None else max(timeout, 0))


def _wait(
    keys: list[selectors.SelectorKey], timeout: float | None
) -> list[tuple[selectors.SelectorKey, int]]:
    reading = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writing = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    # Windows reports a failed connection as an exception, and the loop expects it to be writable.
    readable, writable, failed = select.select(reading, writing, writing, timeout)
    events = dict.fromkeys(readable, selectors.EVENT_READ)
    for fd in (*writable, *failed):
        events[fd] = events.get(fd, 0) | selectors.EVENT_WRITE
    return [(key, events[key.fd]) for key in keys if key.fd in events]


loop: asyncio.AbstractEventLoop
if sys.platform == "win32":
    loop = asyncio.SelectorEventLoop(BatchedSelector())
else:
    import uvloop

    loop = uvloop.new_event_loop()
