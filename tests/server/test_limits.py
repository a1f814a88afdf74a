"""What a real server does with a client that asks too much, and with a room that does not."""

import asyncio
import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, closing, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.scenes import club_scenes, socket_scenes
from tests.support import raw_socket as raw
from tests.support.club import PASSWORD
from tests.support.phone import Phone, request
from tests.support.server import ROOT, TIMEOUT
from tests.support.sockets import close_code, hear, open_socket, say

pytestmark = pytest.mark.usefixtures("either_server")

FLOODS = [
    raw.SYNC * 1000,
    raw.frame(raw.PING) * 1000,
    raw.frame(raw.PONG) * 1000,
    raw.frame(raw.FIRST_FRAGMENT) + raw.frame(raw.NEXT_FRAGMENT) * 1000,
]


@pytest.fixture
def server_with(idle_server):
    """Starts the server with these settings, less their `GORB_`."""
    with ExitStack() as stack:

        def start(**settings):
            idle_server.env |= {f"GORB_{name}": str(value) for name, value in settings.items()}
            return stack.enter_context(idle_server.serving())

        yield start
    assert idle_server.errors() == []


def still_plays(socket):
    say(socket, type="sync")
    view = hear(socket, "view")
    say(socket, type="move", id="1", version=view["version"], action=view["you"]["legal"][0])
    return hear(socket, "ack")


def test_a_flood_or_an_oversized_message_ends_only_its_own_connection(server):
    table = server.stage(club_scenes.table, names=["Anna", "Борис"])
    with open_socket(server, table["path"], table["sessions"]["Борис"]) as player:
        for flood in FLOODS:
            with raw.raw_socket(server, table["path"]) as flooder:
                flooder.sendall(flood)
                code, answered = raw.until_closed(flooder)
                assert (code, answered < 500) == (4029, True)
        with raw.raw_socket(server, table["path"]) as fragmenter:
            piece = raw.frame(raw.NEXT_FRAGMENT, b" " * 100)
            fragmenter.sendall(raw.frame(raw.FIRST_FRAGMENT) + piece * 41)
            assert raw.until_closed(fragmenter)[0] == 1009
        with raw.raw_socket(server, table["path"]) as garbler:
            garbler.sendall(raw.frame(raw.TEXT, b"\xff"))
            assert raw.until_closed(garbler)[0] == 1007
        assert still_plays(player)


@pytest.mark.sqlite_only  # its one lock is a simple way to stall a command
def test_messages_cannot_pile_up_behind_a_slow_command(idle_server):
    path = idle_server.stage(club_scenes.table, names=["Anna", "Борис"])["path"]
    with (
        idle_server.serving() as server,
        open_socket(server, path) as socket,
        closing(sqlite3.connect(server.data_dir / "club.sqlite3", timeout=TIMEOUT)) as database,
    ):
        hear(socket, "view")
        database.execute("BEGIN IMMEDIATE")
        say(socket, type="back", id="1")
        with suppress(ConnectionClosed):
            for sent in range(150):
                say(socket, type="sync")
                time.sleep(0.1 if sent > 90 else 0)  # always within the rate
        database.rollback()
        assert close_code(socket) == 4029


def test_a_client_that_falls_behind_gets_every_message_whole_and_in_order(server_with):
    server = server_with(SOCKET_MESSAGES_PER_SECOND=10**6, SOCKET_BACKLOG_KB=4096)
    table = server.stage(club_scenes.table, names=["Anna", "Борис"], bots=5)
    count = 4000  # their refusals are more than the system's buffers hold
    with (
        open_socket(server, table["path"], table["sessions"]["Борис"]) as player,
        raw.raw_socket(server, table["path"]) as slow,
    ):
        for number in range(count):
            slow.sendall(raw.frame(raw.TEXT, b'{"type":"no such","id":"%d"}' % number))
            if number % 200 == 0:  # a view among them, and time for the server to answer
                slow.sendall(raw.SYNC)
                say(player, type="sync")
                hear(player, "view")
        heard = []
        while len(heard) < count:
            kind, payload = raw.next_frame(slow)
            if kind == raw.TEXT and (message := json.loads(payload))["type"] == "refused":
                heard.append(int(message["id"]))
            slow.sendall(raw.frame(raw.PONG))
        assert heard == list(range(count))


def test_a_client_that_never_reads_is_dropped_and_a_large_body_is_refused(server_with):
    server = server_with(SOCKET_MESSAGES_PER_SECOND=10**6, SOCKET_BACKLOG_KB=80, REQUEST_BODY_MB=1)
    table = server.stage(club_scenes.table, names=["Anna", "Борис"], bots=5)  # for large views
    with (
        open_socket(server, table["path"], table["sessions"]["Борис"]) as player,
        raw.raw_socket(server, table["path"]) as deaf,
    ):
        # Its backlog gives it away long before an unanswered ping would.
        heard = 0
        with suppress(ConnectionError):
            while heard < 2**20:
                deaf.sendall(raw.SYNC)
                say(player, type="sync")
                heard += len(json.dumps(hear(player, "view"), separators=",:"))
        assert 80 * 1024 < heard < 2**20
        assert still_plays(player)

    megabyte = b"x" * 2**20
    assert request(server, "POST", "/api/v1/tournaments/", megabyte).status == 405
    for body, headers in (
        (megabyte + b"x", {}),
        (iter([megabyte, b"x"]), {}),  # chunked
        (None, {"Content-Length": str(10**12)}),
    ):
        answer = request(server, "POST", "/language/", body, headers)
        assert (answer.status, "1 MB" in answer.text, "1 МБ" in answer.text) == (413, True, True)
    for body, language, unit in (
        (megabyte + b"x", "en", "MB"),
        (iter([megabyte, b"x"]), "ru", "МБ"),
    ):
        answer = request(server, "POST", "/api/v1/tables/", body, {"Accept-Language": language})
        refusal = json.loads(answer.text)
        assert (answer.status, refusal["code"]) == (413, "too_large")
        assert refusal["message"].endswith(f" 1 {unit}.")


def test_a_members_old_sockets_give_way_and_a_full_address_is_told_so(server_with):
    server = server_with(SOCKETS_PER_MEMBER=2, SOCKETS_PER_ADDRESS=4, SOCKET_OPENS_PER_MINUTE=12)
    table = server.stage(club_scenes.table, names=["Anna", "Борис"])
    path, session = table["path"], table["sessions"]["Борис"]
    with ExitStack() as stack:

        def opened(*where):
            socket = stack.enter_context(open_socket(server, *where))
            assert socket.recv(TIMEOUT)
            return socket

        seat, lobby, _ = opened(path, session), opened("/lobby/", session), opened("/me/", session)
        assert close_code(lobby) == 4008
        opened(path), opened(path)
        with open_socket(server, path) as one_too_many:
            assert close_code(one_too_many) == 4030
        opened(path, session)
        assert still_plays(opened(path, session))
        assert close_code(seat) == 4008

    def is_let_in():
        with raw.raw_socket(server, "/lobby/") as line:
            return line.recv(1)[0] != raw.CLOSE

    assert not all(is_let_in() for _ in range(100))


def test_sixty_phones_behind_one_router_all_try_it_sign_up_and_play(idle_server, server_with):
    quick = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_hashing", "PYTHONPATH": str(ROOT)}
    idle_server.env |= quick
    server = server_with()
    phones = {f"Phone {number}": Phone(server) for number in range(60)}

    def join(name):
        practice = phones[name].post("/practice/")
        signed_up = phones[name].post("/accounts/signup/", username=name, password1=PASSWORD)
        return practice[0], str(practice[1])[:8], signed_up

    with ThreadPoolExecutor(len(phones)) as everybody:
        assert set(everybody.map(join, phones)) == {(302, "/tables/", (302, "/"))}
    club = server.stage(socket_scenes.seat_everybody)

    at_once = asyncio.Semaphore(6)  # or on a busy machine handshakes would wait until they time out

    async def open_tabs(name, stack):
        table, cup = club["tables"][name], club["cup"]
        tabs = [["/lobby/"], [cup, f"{cup}chat/", f"{cup}tables/"], ["/watch/"], [f"{table}chat/"]]
        cookie = {"Cookie": f"sessionid={phones[name].cookies['sessionid']}"}
        options = {"proxy": None, "open_timeout": TIMEOUT, "max_queue": None}
        sockets = []
        for path in [*(path for tab in tabs for path in ["/me/", *tab]), table]:
            address = f"ws://127.0.0.1:{server.port}/ws{path}"
            opening = connect(address, additional_headers=cookie, ping_interval=None, **options)
            async with at_once:
                sockets.append(await stack.enter_async_context(opening))
                await sockets[-1].recv()
        return sockets

    async def make_a_move(socket):
        await socket.send('{"type":"sync"}')
        while (message := json.loads(await socket.recv()))["type"] != "ack":
            if message["type"] == "view" and (legal := message["you"]["legal"]):
                move = {"id": "1", "version": message["version"], "action": legal[0]}
                await socket.send(json.dumps({"type": "move", **move}))

    async def evening():
        async with AsyncExitStack() as stack, asyncio.timeout(5 * TIMEOUT):
            room = await asyncio.gather(*(open_tabs(name, stack) for name in phones))
            await asyncio.gather(*(make_a_move(sockets[-1]) for sockets in room))
            return [socket.close_code for sockets in room for socket in sockets]

    assert asyncio.run(evening()) == [None] * 60 * 11
