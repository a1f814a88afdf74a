"""How both servers treat a connection."""

import socket
from contextlib import suppress

LISTEN_BACKLOG = 1024
"""Twisted's 50 is less than one room of phones."""
# A dead Wi-Fi closes no socket. Only unanswered pings reveal it, and then clocks stop.
PING_SECONDS = 5
PONG_SECONDS = 6
LAST_REQUESTS_SECONDS = 10
"""How long a server that is stopping waits for the requests in hand."""
SYSTEM_BUFFER = 64 * 1024


def limit_system_buffer(connection: socket.socket) -> None:
    """Left to itself, the system would hold megabytes for a client that never reads."""
    with suppress(OSError):  # it has gone already
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)
