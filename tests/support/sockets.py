"""A program's view of a running server's sockets."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.server import TIMEOUT


def open_socket(server, path, session=None, token=None, **options):
    headers = {"Cookie": f"sessionid={session}"} if session else {}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    address = f"ws://127.0.0.1:{server.port}/ws{path}"
    return connect(address, additional_headers=headers, proxy=None, **options)


def hear(socket, kind, where=lambda message: True):
    """The next message of a type that passes `where`. Others are passed over."""
    for _ in range(200):
        message = json.loads(socket.recv(TIMEOUT))
        if message["type"] == kind and where(message):
            return message
    raise AssertionError(f"no {kind} came")


def close_code(socket):
    """Read on until the server closes the socket."""
    with pytest.raises(ConnectionClosed) as closed:
        hear(socket, "nothing")
    return closed.value.rcvd and closed.value.rcvd.code


def say(socket, **message):
    socket.send(json.dumps(message))
