"""Limits on what one client may cost the server, and the in-memory counters for sockets.

The settings import this module, so it must not import any app. Limits on how often a member may do
something are in `core.rate_limits`.
"""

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
    """The value of `settings.QUOTAS`. Each field can be set by a `GORB_*` variable."""

    # These two are part of the socket protocol, so they cannot be configured.
    socket_message_bytes: ClassVar[int] = 4096
    socket_json_depth: ClassVar[int] = 8

    socket_messages_per_second: int = 20
    socket_backlog_kb: int = 256
    # A page has up to four sockets, so a member can have eight tabs. An address has room for sixty
    # phones with four tabs each, twice over, because dead sockets still count for a while after the
    # Wi-Fi drops.
    sockets_per_member: int = 32
    sockets_per_address: int = 2000
    socket_opens_per_minute: int = 2000
    request_body_mb: int = 16
    api_requests_per_second: int = 20


class TokenBucket:
    """Allows `per_second` events a second, and a burst of up to `seconds`' worth.

    Sockets use this instead of `core.rate_limits` because every frame is counted, moves included.
    It runs on the event loop, so it must take no lock and make no round trip to Redis.
    """

    __slots__ = ("_rate", "_refilled_at", "_tokens", "capacity")

    def __init__(self, per_second: float, seconds: float = BURST_SECONDS) -> None:
        self._rate = per_second
        self._tokens = self.capacity = per_second * seconds
        self._refilled_at = time.monotonic()

    def take(self) -> bool:
        """Use one token. Returns False if none is left."""
        if self._refill() < 1:
            return False
        self._tokens -= 1
        return True

    @property
    def is_full(self) -> bool:
        return self._refill() == self.capacity

    def _refill(self) -> float:
        now = time.monotonic()
        self._tokens = min(self.capacity, self._tokens + (now - self._refilled_at) * self._rate)
        self._refilled_at = now
        return self._tokens


class ReadThrottle:
    """Limits one client's syncs to a tenth of the thread that reads for every socket.

    The client's reads run one at a time, and each is followed by a pause nine times as long.
    """

    __slots__ = ("_free_at", "_lock")
    MAX_PAUSE_SECONDS = 0.1
    """A read that would earn a longer pause spent most of its time waiting for other clients."""

    def __init__(self) -> None:
        self._lock, self._free_at = asyncio.Lock(), 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._lock:
            await asyncio.sleep(self._free_at - time.monotonic())
            began = time.monotonic()
            yield
            ended = time.monotonic()
            self._free_at = ended + min(9 * (ended - began), self.MAX_PAUSE_SECONDS)
