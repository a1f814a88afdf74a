"""Daphne, until Ctrl-C."""

from collections.abc import Callable

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.management import CommandError

from gorbclub.asgi import application
from realtime import writer
from realtime.consumer import MAX_MESSAGE_BYTES


def run(host: str, port: int, on_ready: Callable[[int], None]) -> None:
    server: Server = Server(
        application,
        build_endpoint_description_strings(host=host, port=port),
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        # A dead Wi-Fi closes no socket. Only unanswered pings reveal it, and then clocks stop.
        ping_interval=5,
        ping_timeout=6,
        ready_callable=lambda: on_ready(server.listening_addresses[0][1]),
    )
    try:
        server.run()
    finally:
        writer.stop()
    if server.abort_start:
        raise CommandError(f"Cannot listen on {host}, port {port}.")
