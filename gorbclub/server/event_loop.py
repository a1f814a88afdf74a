"""A selector for Windows, where one call of `select` takes at most 512 sockets."""

import asyncio
import select
import selectors
import sys

MAX_SOCKETS = 512
POLL_SECONDS = 0.005
"""How long it waits on the first batch, while there are others that it cannot wait on."""


class BatchedSelector(selectors.SelectSelector):
    """The stock one raises at the 513th socket, and that ends the event loop."""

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


# MERGED: The event loop under either server: uvloop, where there is one.


loop: asyncio.AbstractEventLoop
if sys.platform == "win32":
    loop = asyncio.SelectorEventLoop(BatchedSelector())
else:
    import uvloop

    loop = uvloop.new_event_loop()
