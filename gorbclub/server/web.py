"""Daphne, until Ctrl-C."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from gorbclub.server.loop import loop  # isort: skip (Daphne would install a reactor of its own)

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import CommandError

from gorbclub.asgi import application
from gorbclub.deadlines import watchdog
from gorbclub.server.bounded_request import BoundedRequest
from gorbclub.server.bounded_socket import BoundedSocket
from realtime import pool, writer
from realtime.consumer import SEND_TEXT

WAITING_CONNECTIONS = 1024
"""Twisted's 50 is less than one room of phones."""
OPEN_FILES = 65536
LAST_REQUESTS_SECONDS = 10
COLLECT_EVERY = 10_000
"""New objects. At Python's 700, those of moves in flight are kept as old, and walked again."""


class _Server(Server):
    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {SEND_TEXT: protocol.send_text}
        return super().create_application(protocol, scope)  # type: ignore[no-untyped-call]

    def see_out_requests(self) -> None:
        """Daphne stops the loop under them, and their threads would then wait for it for ever."""
        tasks = [each.get("application_instance") for each in self.connections.values()]
        if left := [task for task in tasks if task and not task.done()]:
            for task in left:
                if not task.cancelling():
                    task.cancel()
            loop.run_until_complete(asyncio.wait(left, timeout=LAST_REQUESTS_SECONDS))


def run(
    host: str,
    port: int,
    on_ready: Callable[[int], None],
    beside: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> None:
    """`beside` runs meanwhile, and may use the pool."""
    with pool.running("tournaments.formats"), beside(), watchdog.kept(host, port):
        _listen(host, port, on_ready)


def _listen(host: str, port: int, on_ready: Callable[[int], None]) -> None:
    def ready() -> None:
        _bound(server)
        _keep_saying_so()
        gc.freeze()  # or every full collection would walk all that has been imported
        gc.set_threshold(COLLECT_EVERY)
        on_ready(server.listening_addresses[0][1])

    _allow_many_connections()
    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server: _Server = _Server(  # type: ignore[no-untyped-call]
        application,
        [f"{endpoint}:backlog={WAITING_CONNECTIONS}"],
        websocket_max_frame_size=settings.QUOTAS.socket_message_bytes,
        websocket_max_message_size=settings.QUOTAS.socket_message_bytes,
        websocket_handshake_timeout=20,  # a whole room reconnects at once
        # A dead Wi-Fi closes no socket. Only unanswered pings reveal it, and then clocks stop.
        ping_interval=5,
        ping_timeout=6,
        ready_callable=ready,
    )
    try:
        server.run()  # type: ignore[no-untyped-call]
        server.see_out_requests()
    finally:
        writer.stop()
    if server.abort_start:
        raise CommandError(f"Cannot listen on {host}, port {port}.")


def _keep_saying_so() -> None:
    watchdog.note_listening()
    loop.call_later(watchdog.LOOK_EVERY_SECONDS, _keep_saying_so)


def _bound(server: Server) -> None:
    """Daphne has no setting for these. Its factories exist by now, and have made nothing yet."""
    BoundedSocket.serve_for(server.ws_factory)
    factory: Any = server.http_factory
    build_stock = factory.buildProtocol

    def build(address: object) -> object:
        channel = build_stock(address)
        channel.requestFactory = BoundedRequest
        return channel

    factory.buildProtocol = build


def _allow_many_connections() -> None:
    """A process starts with 1,024 files on Linux and 256 on macOS, and each socket is one."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (OPEN_FILES, most, 10240):  # the last is all that macOS grants
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
                return
