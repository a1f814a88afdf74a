"""The stated limits on what one client may cost. The settings import this, so it needs no apps."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import ClassVar

BURST_SECONDS = 5
"""A client that has been quiet may send this many seconds' worth of messages at once."""


@dataclass(frozen=True)
class Quotas:
    """The settings read each field from a variable."""

    # Facts of the protocol, which no host can change.
    socket_message_bytes: ClassVar[int] = 4096
    socket_json_depth: ClassVar[int] = 8

    socket_messages_per_second: int = 20
    socket_backlog_kb: int = 256
    # A page has up to four sockets. So this is eight tabs, and the next is sixty phones with
    # four tabs each, twice over: after a lapse of the Wi-Fi the dead ones count for a while.
    sockets_per_member: int = 32
    sockets_per_address: int = 2000
    socket_opens_per_minute: int = 2000
    request_body_mb: int = 16
    api_requests_per_second: int = 20


class TokenBucket:
    """A token bucket: so many a second, of which `seconds`' worth can be saved up."""

    __slots__ = ("_at", "_left", "_rate", "capacity")

    def __init__(self, per_second: float, seconds: float = BURST_SECONDS) -> None:
        self._rate = per_second
        self._left = self.capacity = per_second * seconds
        self._at = time.monotonic()

    def take(self) -> bool:
        if self._refill() < 1:
            return False
        self._left -= 1
        return True

    @property
    def is_full(self) -> bool:
        return self._refill() == self.capacity

    def _refill(self) -> float:
        now = time.monotonic()
        self._left, self._at = min(self.capacity, self._left + (now - self._at) * self._rate), now
        return self._left


class ReadThrottle:
    """A tenth of the thread that reads the database for every socket: one read, then a rest."""

    __slots__ = ("_free_at", "_lock")
    LONGEST_REST = 0.1
    """A read that took longer than a ninth of this was mostly waiting for others'."""

    def __init__(self) -> None:
        self._lock, self._free_at = asyncio.Lock(), 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._lock:
            await asyncio.sleep(self._free_at - time.monotonic())
            began = time.monotonic()
            yield
            ended = time.monotonic()
            self._free_at = ended + min(9 * (ended - began), self.LONGEST_REST)
