from contextlib import AsyncExitStack

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator

from gorbclub.asgi import application
from realtime import page_consumer
from tests.support.club import tournament_of
from tests.support.server import PATIENCE


@pytest.mark.parametrize("subject", ["/lobby/", "/tournaments/{}/"])
async def test_a_crowd_is_told_to_spread_its_fetches(committing, monkeypatch, subject):
    monkeypatch.setattr(page_consumer, "REFRESHES_PER_SECOND", 2)
    cup, told = await sync_to_async(tournament_of)([]), []
    async with AsyncExitStack() as opened:
        for _ in range(4):
            socket = WebsocketCommunicator(application, "/ws" + subject.format(cup.pk))
            await socket.connect(PATIENCE)
            opened.push_async_callback(socket.disconnect, timeout=PATIENCE)
            told.append(await socket.receive_json_from(PATIENCE))
    assert told[0].keys() == {"type", "version"}
    assert [each.get("spread_seconds") for each in told] == [None, 1, 1, 2]
