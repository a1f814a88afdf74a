"""How many sockets a member or an address may have, and how fast they may open them and talk.

It is all counted in this process's memory, on its event loop, so a message costs no round trip.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from django.conf import settings

from core.quotas import ReadThrottle, TokenBucket
from core.rate_limits import network_of
from core.sockets import close_codes

# What all the sockets of one party may send, in single sockets' worth.
PLAYER_SHARE = 2
VISITORS_SHARE = 5


class Socket(Protocol):
    @property
    def player_id(self) -> int | None: ...

    @property
    def is_playing(self) -> bool: ...


@dataclass
class Party:
    """An address, a member or guest, or the visitors of an address."""

    allowance: TokenBucket
    """Of openings for an address, and of messages for the others. It outlasts their sockets."""
    sockets: dict[Any, None] = field(default_factory=dict)
    """Oldest first."""
    reads: ReadThrottle = field(default_factory=ReadThrottle)


class Parties:
    def __init__(self, new_allowance: Callable[[], TokenBucket]) -> None:
        self._new_allowance = new_allowance
        self._known: dict[Hashable, Party] = {}
        self._tidy_at = 0

    def __getitem__(self, key: Hashable) -> Party:
        if key not in self._known:
            if len(self._known) >= self._tidy_at:
                self._forget_the_idle()
            self._known[key] = Party(self._new_allowance())
        return self._known[key]

    def __len__(self) -> int:
        return len(self._known)

    def _forget_the_idle(self) -> None:
        self._known = {
            key: party
            for key, party in self._known.items()
            if party.sockets or not party.allowance.is_full
        }
        self._tidy_at = 2 * len(self._known) + 100


@dataclass(frozen=True)
class Admitted:
    allowance: TokenBucket
    reads: ReadThrottle
    displaced: Any
    """The socket that has lost its place to this one and must be closed, if any."""


class Admission:
    def __init__(self) -> None:
        self._quotas = quotas = settings.QUOTAS
        rate = quotas.socket_messages_per_second
        self._addresses = Parties(lambda: TokenBucket(quotas.socket_opens_per_minute / 60, 60))
        self._players = Parties(lambda: TokenBucket(rate * PLAYER_SHARE))
        self._visitors = Parties(lambda: TokenBucket(rate * VISITORS_SHARE))
        self._counted_in: dict[Socket, tuple[Party, Party]] = {}

    def may_open(self, network: str) -> bool:
        return self._addresses[network].allowance.take()

    def admit(self, socket: Socket, network: str) -> Admitted | None:
        """A player at a limit gives up an old socket, which may well have died unnoticed."""
        address, displaced = self._addresses[network], None
        is_full = len(address.sockets) >= self._quotas.sockets_per_address
        if socket.player_id is None:
            party = self._visitors[network]
            # Half, so that those with no name cannot keep out the members behind the same router.
            if is_full or 2 * len(party.sockets) >= self._quotas.sockets_per_address:
                return None
        else:
            party = self._players[socket.player_id]
            if is_full or len(party.sockets) >= self._quotas.sockets_per_member:
                own = [each for each in party.sockets if not is_full or each in address.sockets]
                if not own:
                    return None
                displaced = min(own, key=lambda each: each.is_playing)
                self.release(displaced)
        address.sockets[socket] = party.sockets[socket] = None
        self._counted_in[socket] = (address, party)
        return Admitted(party.allowance, party.reads, displaced)

    def release(self, socket: Socket) -> None:
        for party in self._counted_in.pop(socket, ()):
            del party.sockets[socket]


class ConnectionLimitMiddleware:
    """Limits how fast an address opens sockets, before the database is asked whose they are."""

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
            # Accepted first, since a browser is told nothing about a refused handshake.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": close_codes.CROWDED})


# MERGED: Keeps other sites from opening a socket with a member's cookies.


def is_same_origin(raw_headers: Iterable[tuple[bytes, bytes]]) -> bool:
    """Compare Origin with Host.

    Channels' validator compares it with ALLOWED_HOSTS, which lets in every origin at a club that
    answers on any address. A request with no Origin comes from a program, not from a page.
    """
    headers = {name: value.decode("latin-1").lower() for name, value in raw_headers}
    origin, host = headers.get(b"origin"), headers.get(b"host")
    return origin in (None, f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
