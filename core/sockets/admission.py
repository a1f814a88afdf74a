"""Which sockets may open: the check of their origin, and the limits for a member or an address.

The limits are counted in this process's memory, on its event loop, so a message costs no round
trip.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from django.conf import settings

from core.quotas import ReadThrottle, TokenBucket
from core.rate_limits import network_of
from core.sockets import close_codes

# All the sockets of one player, or of one address's visitors, share this many times the message
# rate of a single socket.
PLAYER_SHARE = 2
VISITORS_SHARE = 5


class Socket(Protocol):
    """What `Admission` needs to know about a consumer."""

    @property
    def player_id(self) -> int | None: ...

    @property
    def is_playing(self) -> bool: ...


@dataclass
class Client:
    """What a limit applies to: an address, a player, or all the visitors at an address."""

    bucket: TokenBucket
    """Counts new sockets for an address, and messages for the others. Reconnecting keeps it."""
    sockets: dict[Any, None] = field(default_factory=dict)
    """An ordered set, with the oldest first."""
    reads: ReadThrottle = field(default_factory=ReadThrottle)


class ClientRegistry:
    """Creates each client on first use, and drops those with no socket and a full bucket."""

    def __init__(self, new_bucket: Callable[[], TokenBucket]) -> None:
        self._new_bucket = new_bucket
        self._clients: dict[Hashable, Client] = {}
        self._prune_at = 0

    def __getitem__(self, key: Hashable) -> Client:
        if key not in self._clients:
            if len(self._clients) >= self._prune_at:
                self._prune()
            self._clients[key] = Client(self._new_bucket())
        return self._clients[key]

    def __len__(self) -> int:
        return len(self._clients)

    def _prune(self) -> None:
        self._clients = {
            key: client
            for key, client in self._clients.items()
            if client.sockets or not client.bucket.is_full
        }
        self._prune_at = 2 * len(self._clients) + 100


@dataclass(frozen=True)
class Admitted:
    """The limits that a newly admitted socket shares with its client's other sockets."""

    bucket: TokenBucket
    reads: ReadThrottle
    displaced: Any
    """The socket that has lost its place to this one and must be closed, if any."""


class Admission:
    """Counts this process's sockets by address and by player."""

    def __init__(self) -> None:
        self._quotas = quotas = settings.QUOTAS
        rate = quotas.socket_messages_per_second
        self._addresses = ClientRegistry(
            lambda: TokenBucket(quotas.socket_opens_per_minute / 60, 60)
        )
        self._players = ClientRegistry(lambda: TokenBucket(rate * PLAYER_SHARE))
        self._visitors = ClientRegistry(lambda: TokenBucket(rate * VISITORS_SHARE))
        self._counted_in: dict[Socket, tuple[Client, Client]] = {}

    def may_open(self, network: str) -> bool:
        return self._addresses[network].bucket.take()

    def admit(self, socket: Socket, network: str) -> Admitted | None:
        """Count a new socket, or return None if there is no room for it.

        A player who is at a limit loses an old socket instead, since it may have died unnoticed.
        """
        address, displaced = self._addresses[network], None
        is_full = len(address.sockets) >= self._quotas.sockets_per_address
        if socket.player_id is None:
            client = self._visitors[network]
            # Visitors get half, so that they cannot keep out members behind the same router.
            if is_full or 2 * len(client.sockets) >= self._quotas.sockets_per_address:
                return None
        else:
            client = self._players[socket.player_id]
            if is_full or len(client.sockets) >= self._quotas.sockets_per_member:
                own = [each for each in client.sockets if not is_full or each in address.sockets]
                if not own:
                    return None
                displaced = min(own, key=lambda each: each.is_playing)
                self.release(displaced)
        address.sockets[socket] = client.sockets[socket] = None
        self._counted_in[socket] = (address, client)
        return Admitted(client.bucket, client.reads, displaced)

    def release(self, socket: Socket) -> None:
        for client in self._counted_in.pop(socket, ()):
            del client.sockets[socket]


class ConnectionLimitMiddleware:
    """Limits how fast an address opens sockets, before any query is made for them.

    It adds `admission` and `network` to the scope, for the consumer.
    """

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.admission = Admission()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        network = network_of((scope.get("client") or [""])[0])
        if self.admission.may_open(network):
            known = {"admission": self.admission, "network": network}
            await self.inner({**scope, **known}, receive, send)
        else:
            await receive()
            # Accept first, since a browser learns nothing from a refused handshake.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": close_codes.CROWDED})


def is_same_origin(raw_headers: Iterable[tuple[bytes, bytes]]) -> bool:
    """Compare Origin with Host, so that other sites cannot open a socket with a member's cookies.

    Channels' validator compares it with ALLOWED_HOSTS, which lets in every origin at a club that
    answers on any address. A request with no Origin comes from a program, not from a page.
    """
    headers = {name: value.decode("latin-1").lower() for name, value in raw_headers}
    origin, host = headers.get(b"origin"), headers.get(b"host")
    return origin in (None, f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
