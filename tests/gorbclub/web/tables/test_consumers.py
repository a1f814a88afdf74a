"""The table page's one socket."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from chat.listeners import RoomListener
from core.sockets.hub import hub
from games.chat_room import TABLE_ROOM_POLICY
from games.lifecycle import practice
from gorbclub.asgi import application
from gorbclub.web.tables import consumers
from gorbclub.web.tables.details import PageViewer, details_for
from tests.scenes import club_scenes, event_scenes
from tests.support import club
from tests.support.server import TIMEOUT
from tests.support.table_pages import details
from tournaments.pages import what_next_feed

NAMES = ["Anna", "Boris", "Clara", "Dmitri"]


@pytest.fixture
def sessions(committing):
    return club_scenes.sessions(NAMES)


@pytest.fixture
def people(sessions):
    return [Member.objects.get(username=name) for name in NAMES]


@pytest.fixture
def cup(people):
    return event_scenes.begin(event_scenes.seeded(people, break_seconds=600, name="<b>Cup"))


@pytest.fixture
def table(cup):
    return club.open_tables(cup)[0]


@pytest.fixture
async def open_page(sessions, monkeypatch):
    monkeypatch.setattr(consumers, "REFRESH_SECONDS", 0)
    monkeypatch.setattr(what_next_feed, "POLL_SECONDS", 0.01)
    async with AsyncExitStack() as opened:

        async def open_page(table, name=None, ending="page/"):
            cookie = [(b"cookie", f"sessionid={sessions[name]}".encode())] if name else []
            path = f"/ws/tables/{table.code}/{ending}"
            socket = WebsocketCommunicator(application, path, [(b"host", b"testserver"), *cookie])
            assert (await socket.connect(TIMEOUT))[0]
            opened.push_async_callback(socket.disconnect, timeout=TIMEOUT)
            return socket

        yield open_page


async def hear(socket, *kinds, where=lambda message: True):
    async with asyncio.timeout(TIMEOUT):
        while True:
            message = await socket.receive_json_from(TIMEOUT)
            if message["type"] in kinds and where(message):
                return message


async def ask(socket, **command):
    await socket.send_json_to({"id": "a", **command})
    return await hear(socket, "ack", "refused")


async def test_it_brings_the_table_its_name_and_its_chat_in_the_pages_language(open_page, table):
    socket = await open_page(table, "Anna", "page/?language=ru")
    assert (await hear(socket, "view"))["you"]
    assert (await hear(socket, "page"))["texts"]["subtitle"] == "Тур 1, стол 1 · <b>Cup"
    assert (await hear(socket, "chat"))["may_write"]


async def test_its_chat_is_the_documented_one(open_page, table):
    page, program = await open_page(table, "Anna"), await open_page(table, "Boris", "chat/")
    visitor = await open_page(table)
    for socket in (page, program, visitor):
        await hear(socket, "chat")
    assert (await ask(visitor, type="say", text="Hello"))["code"] == "not_signed_in"
    assert (await ask(page, type="say", text="Good luck"))["type"] == "ack"
    for socket in (program, visitor):
        assert [line["text"] for line in (await hear(socket, "chat"))["lines"]] == ["Good luck"]


async def test_the_plain_socket_is_sent_none_of_this_and_takes_none(open_page, table):
    plain, page = await open_page(table, "Anna", ""), await open_page(table, "Boris")
    await hear(page, "chat")
    await plain.send_json_to({"type": "say", "id": "a", "text": "Hello"})
    assert (await hear(plain, "page", "chat", "refused"))["code"] == "malformed"


async def test_a_practice_table_has_no_chat(open_page, people):
    socket = await open_page(
        await sync_to_async(lambda: practice.start(people[0].player))(), "Anna"
    )
    await socket.send_json_to({"type": "say", "id": "a", "text": "Hello"})
    assert (await hear(socket, "chat", "ack", "refused"))["code"] == "malformed"


async def test_all_who_wait_share_one_reading_of_each_version(open_page, cup, table, monkeypatch):
    versions, read_state = [], what_next_feed.public_state_of
    monkeypatch.setattr(
        what_next_feed, "public_state_of", lambda t: versions.append(t.version) or read_state(t)
    )
    sockets = [await open_page(table, name) for name in NAMES]
    for socket in sockets:
        await hear(socket, "chat")
    await sync_to_async(event_scenes.decide_round)(cup)
    for socket in sockets:
        await socket.send_json_to({"type": "refresh", "id": "a"})
    for socket in sockets:
        news = await hear(socket, "what_next")
        assert news["headline"] == "Break. Round 2 of 2 starts in"
        assert 0 < news["in_ms"] <= 600_000
        assert len(news["standings"]["rows"]) == 4
    await sync_to_async(lambda: event_scenes.decide_round(event_scenes.end_the_break(cup)))()
    for socket in sockets:
        news = await hear(socket, "what_next", where=lambda news: "Your place:" in news["note"])
        assert news["headline"].endswith(" the tournament!")
        assert 'class="podium"' in news["podium"]
    assert len(versions) == len(set(versions))


async def test_a_closed_socket_leaves_nothing_behind(open_page, cup, table):
    await sync_to_async(event_scenes.decide_round)(cup)
    socket = await open_page(table, "Anna")
    await hear(socket, "what_next")
    topic = f"chat.table.{table.pk}"
    assert len(hub().listeners(topic)) == 1
    await socket.disconnect(timeout=TIMEOUT)
    assert not hub().listeners(topic)
    async with asyncio.timeout(TIMEOUT):
        while what_next_feed._feeds:  # noqa: ASYNC110 (it ends at its next poll)
            await asyncio.sleep(0.01)


def test_a_whole_round_arrives_in_as_few_queries_as_one_player(db):
    people = [club.member(f"Player {number}") for number in range(12)]
    cup = event_scenes.begin(event_scenes.seeded(people, table_size=2))
    seats = [(each.player.seats.get().table_id, each.player_id) for each in people]
    counts = []
    for some in (seats[:1], seats):
        with CaptureQueriesContext(connection) as queries:
            details_for([PageViewer(*each, "en") for each in some])
            RoomListener.missed([RoomListener(TABLE_ROOM_POLICY, *each, None) for each in some])
        counts.append(len(queries))
    assert len(club.open_tables(cup)) == 6
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("tournament_settings", "at_stake"),
    [
        ({}, ""),
        ({"format": "knockout", "table_size": 2}, "Only first place wins this table."),
        ({"format": "knockout"}, "The top 2 go on."),
        ({"format": "duplicate"}, "Duplicate: each player is scored against those who hold"),
    ],
)
def test_a_table_says_what_is_at_stake(db, tournament_settings, at_stake):
    cup = event_scenes.begin(
        event_scenes.seeded([club.member(f"Player {n}") for n in range(8)], **tournament_settings)
    )
    said = details(club.open_tables(cup)[0])["texts"]["at_stake"]
    assert said.startswith(at_stake) if at_stake else not said


def test_only_a_members_lobby_and_event_carry_the_table_and_no_refresh_does(client, cup, people):
    for path in ("/", cup.get_absolute_url()):
        client.logout()
        assert "table-template" not in client.get(path).text
        client.force_login(people[0])
        assert "table-template" in client.get(path).text
        assert "table-template" not in client.get(path, headers={"X-Live-Refresh": "1"}).text


async def test_one_viewers_error_spoils_nobody_elses_details(open_page, table, monkeypatch):
    def fail_in_russian(viewers):
        if any(each.language == "ru" for each in viewers):
            raise ValueError
        return details_for(viewers)

    monkeypatch.setattr(consumers, "details_for", fail_in_russian)
    unlucky = await open_page(table, "Anna", "page/?language=ru")
    await hear(unlucky, "view")
    assert (await hear(await open_page(table, "Boris"), "page"))["code"] == table.code
    monkeypatch.setattr(consumers, "details_for", details_for)
    assert (await hear(unlucky, "page"))["code"] == table.code
