"""A relay on loopback that can go dead as Wi-Fi does: in silence, closing nothing."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace


@contextmanager
def wifi(server):
    """Stands in for `server` with `open_socket`. Set `.is_up` to False to cut it."""
    listener = socket.create_server(("127.0.0.1", 0))
    relay = SimpleNamespace(port=listener.getsockname()[1], is_up=True)
    peers, done = {}, threading.Event()

    def carry():
        while not done.is_set():
            for ready in select.select([listener, *peers], [], [], 0.05)[0]:
                if ready is listener:
                    near = listener.accept()[0]
                    far = socket.create_connection(("127.0.0.1", server.port))
                    peers.update({near: far, far: near})
                    continue
                data = b""
                with suppress(OSError):
                    data = ready.recv(65536)
                    if relay.is_up:
                        peers[ready].sendall(data)
                if not data:
                    del peers[ready]
                    ready.close()

    thread = threading.Thread(target=carry)
    thread.start()
    try:
        yield relay
    finally:
        done.set()
        thread.join()
        for each in (listener, *peers):
            each.close()
