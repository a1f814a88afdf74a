"""Runs Daphne on our event loop."""

import asyncio
import math
from collections.abc import Callable
from typing import Any

import gorbclub.server.daphne_reactor  # noqa: F401  # isort: skip (or Daphne would install its own)

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import CommandError

from gorbclub.server import connections
from gorbclub.server.daphne_request import BoundedChannel
from gorbclub.server.daphne_socket import BoundedSocket
from gorbclub.server.event_loop import loop


def listen(application: Any, host: str, port: int, on_ready: Callable[[int], None]) -> None:
    def ready() -> None:
        # Daphne has no setting for these. Its factories exist by now, and have made nothing yet.
        server.ws_factory.setProtocolOptions(failByDrop=False)  # a bad frame is told its close code
        server.http_factory.protocol = BoundedChannel
        BoundedSocket.serve_for(server.ws_factory)
        on_ready(server.listening_addresses[0][1])

    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server: Any = Server(
        application,
        [f"{endpoint}:backlog={connections.LISTEN_BACKLOG}"],
        websocket_max_frame_size=settings.QUOTAS.socket_message_bytes,
        websocket_max_message_size=settings.QUOTAS.socket_message_bytes,
        websocket_handshake_timeout=20,  # a whole room reconnects at once
        # Daphne times these two by the wall clock, which may be set. Our socket sends the pings.
        websocket_timeout=-1,
        ping_interval=math.inf,
        ready_callable=ready,
    )
    server.run()
    if server.abort_start:
        raise CommandError(f"Cannot listen on {host}, port {port}.")
    _finish_requests(server)


def _finish_requests(server: Server) -> None:
    """Let requests finish. Daphne has stopped the loop, which their threads would wait for."""
    tasks = [each.get("application_instance") for each in server.connections.values()]
    if left := [task for task in tasks if task and not task.done()]:
        for task in left:
            if not task.cancelling():
                task.cancel()
        loop.run_until_complete(asyncio.wait(left, timeout=connections.SHUTDOWN_TIMEOUT))
