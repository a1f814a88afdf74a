from contextlib import AsyncExitStack

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator

from core.sockets import page_consumer
from games import current_seats
from gorbclub.asgi import application
from tests.support.club import member, tournament_of
from tests.support.server import TIMEOUT
from tournaments.entries import registration


@pytest.mark.parametrize("subject", ["/lobby/", "/tournaments/{}/"])
async def test_a_crowd_of_pages_waits_its_turn_and_others_hear_at_once(
    committing, monkeypatch, settings, subject
):
    settings.HEARTBEAT_SECONDS = 600
    monkeypatch.setattr(page_consumer, "CROWD_SIZE", 3)
    monkeypatch.setattr(page_consumer, "REFRESHES_PER_SECOND", 1)
    cup = await sync_to_async(tournament_of)([])

    @sync_to_async
    def change(name):
        registration.join(cup.pk, member(name).player)
        current_seats.refresh_lobby()

    async def hear(socket):
        return await socket.receive_json_from(TIMEOUT)

    async with AsyncExitStack() as opened:

        async def connect(query=""):
            socket = WebsocketCommunicator(application, f"/ws{subject.format(cup.pk)}{query}")
            await socket.connect(TIMEOUT)
            opened.push_async_callback(socket.disconnect, timeout=TIMEOUT)
            await hear(socket)
            return socket

        program, pages = await connect(), [await connect("?patient=page") for _ in range(2)]
        await change("Anna")
        for socket in (program, *pages):
            assert (await hear(socket)).keys() == {"type", "version"}

        pages.append(await connect("?patient=page"))
        await change("Boris")
        assert (await hear(program)).keys() == {"type", "version"}
        assert await pages[0].receive_nothing()
        await pages[0].send_json_to({"type": "sync"})
        assert (await hear(pages[0]))["spread_seconds"] == 3
