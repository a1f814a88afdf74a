"""What Daphne and uvicorn would each do in a way of its own."""

import os
import signal
import socket

import pytest

from tests.scenes import club_scenes
from tests.support import raw_socket as raw
from tests.support.server import ROOT, TIMEOUT
from tests.support.sockets import hear, open_socket, say

pytestmark = [pytest.mark.usefixtures("either_server"), pytest.mark.sqlite_only]


def first_line(server, request):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT) as line:
        try:
            line.sendall(request)
            return line.makefile("rb").readline()
        except ConnectionError:
            return b""


def test_garbage_is_turned_away_quietly_and_sigterm_is_a_clean_stop(idle_server):
    server = idle_server
    table = server.stage(club_scenes.table, names=["Anna", "Борис"])
    handshake = raw.handshake(table["path"])
    with server.serving(), open_socket(server, table["path"], table["sessions"]["Anna"]) as player:
        hear(player, "view")
        assert first_line(server, b"GET /livez HTTP/1.1\r\nHost: any\r\n\r\n")[9:12] == b"204"
        for request in (
            b"\x16\x03\x01 a secure hello\r\n\r\n",
            b"GET /rules/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: %s\r\n\r\n" % (b"x" * 2**20),
            b"POST /language/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: -1\r\n\r\n",
            handshake.replace(b"Version: 13", b"Version: 99"),
            handshake.replace(b"/ws/", "/ws/я".encode()),
        ):
            assert first_line(server, request)[9:10] in (b"4", b""), request[:60]
        assert hear(player, "beat")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(TIMEOUT) == 0
    assert server.errors() == []
    assert len(list(server.data_dir.glob("backups/*.gorb"))) >= 1
    deserted = "print(Table.objects.get().deserted_at)"
    assert server.run("shell", "-v0", "-c", deserted).stdout == "None\n"


def test_pings_go_on_after_the_clock_is_set_back(idle_server):
    server, clock = idle_server, idle_server.directory / "clock"
    clock.write_text("0 0")
    paths = [str(ROOT / "tests/faults/stepped_clock"), server.env.get("PYTHONPATH", "")]
    server.env |= {"TEST_CLOCK_FILE": str(clock), "PYTHONPATH": os.pathsep.join(paths)}
    with server.serving(), raw.raw_socket(server, "/lobby/") as line:
        (server.directory / "new").write_text("-3600 0")
        (server.directory / "new").replace(clock)
        heartbeats = 0
        while raw.next_frame(line)[0] != raw.PING:
            heartbeats += 1
            assert heartbeats < 6


def test_the_server_may_send_more_than_it_takes(server):
    table = server.stage(club_scenes.table, names=["Anna", "Борис"])
    with open_socket(server, table["path"] + "chat/", table["sessions"]["Anna"]) as chat:
        for number in range(4):
            say(chat, type="say", id=str(number), text=f"{number}{'🃏' * 299}")
            hear(chat, "ack")
        say(chat, type="sync")
        assert hear(chat, "chat", where=lambda room: len(room["lines"]) == 4)
