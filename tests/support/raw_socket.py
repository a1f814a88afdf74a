"""A client that does what no socket library would: it floods, or never reads."""

import socket
from contextlib import contextmanager

from tests.support.server import TIMEOUT

TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
FIRST_FRAGMENT, NEXT_FRAGMENT = 0x01, 0x00


def frame(kind, payload=b""):
    """A short frame, under a mask of zeros."""
    return bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload


SYNC = frame(TEXT, b'{"type":"sync"}')


def handshake(path):
    return (
        f"GET /ws{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    ).encode()


@contextmanager
def raw_socket(server, path):
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.settimeout(TIMEOUT)
        line.connect(("127.0.0.1", server.port))
        line.sendall(handshake(path))
        answer = b""
        while not answer.endswith(b"\r\n\r\n"):
            answer += _read(line, 1)
        assert answer.startswith(b"HTTP/1.1 101"), answer
        yield line


def next_frame(line):
    kind, size = _read(line, 2)
    return kind, _read(line, int.from_bytes(_read(line, 2)) if size == 126 else size)


def until_closed(line):
    """The close code, and how many frames came before it."""
    count = 0
    while True:
        kind, payload = next_frame(line)
        if kind == CLOSE:
            return int.from_bytes(payload[:2]), count
        count += 1


def _read(line, size):
    data = b""
    while len(data) < size:
        if not (more := line.recv(size - len(data))):
            raise ConnectionResetError
        data += more
    return data
