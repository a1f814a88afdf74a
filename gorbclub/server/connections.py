"""Connection settings that Daphne and uvicorn share."""

import socket
from contextlib import suppress

LISTEN_BACKLOG = 1024
"""Twisted's default of 50 is less than one room of phones."""
# A phone that loses Wi-Fi closes no socket. Only an unanswered ping shows that it has gone.
PING_SECONDS = 5
PONG_TIMEOUT = 6
SHUTDOWN_TIMEOUT = 10
"""How long a server that is stopping waits for the requests in hand."""
SYSTEM_BUFFER = 64 * 1024


def limit_system_buffer(connection: socket.socket) -> None:
    """Keep the operating system from buffering megabytes for a client that never reads."""
    with suppress(OSError):  # it has gone already
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)
