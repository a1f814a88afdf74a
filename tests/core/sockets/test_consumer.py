import json
from unittest.mock import AsyncMock, Mock

import pytest
from autobahn.exception import Disconnected

from core.errors import Refusal
from core.rate_limits import TooSoonRefusal
from core.sockets import messages
from core.sockets.consumer import LiveConsumer


class Steady(LiveConsumer):
    subject = 1

    @classmethod
    def versions(cls, subjects):
        return {1: 7}


@pytest.mark.parametrize("error", [Disconnected, OSError, RuntimeError])
async def test_a_socket_that_is_closing_costs_the_others_no_heartbeat(committing, error):
    closing, other, heard = Steady(), Steady(), []

    async def refuse(message):
        raise error

    async def hear(message):
        heard.append(message["text"])

    closing.base_send, other.base_send = refuse, hear
    await Steady.send_beats([closing, other])
    assert heard == ['{"type":"beat","version":7}']


def test_a_command_that_comes_too_soon_is_told_how_long_to_wait():
    def answer(refusal):
        return json.loads(messages.refused("a", refusal, b""))

    assert answer(TooSoonRefusal("too_fast", "Wait.", 2.5))["retry_after"] == 3
    assert "retry_after" not in answer(messages.malformed())


async def test_a_socket_outlives_a_failed_sync_after_a_stale_command():
    socket = Steady()
    socket.scope, socket._bucket, socket.base_send = {"query_string": b""}, Mock(), AsyncMock()
    socket.topic, socket._sync_throttled = str, AsyncMock(side_effect=OSError)
    socket.commands = lambda: {"move": AsyncMock(side_effect=Refusal("stale", "Look again."))}
    await socket.receive('{"type": "move", "id": "a"}')
    heard = [json.loads(call.args[0]["text"]) for call in socket.base_send.call_args_list]
    answers = [(each["id"], each["code"]) for each in heard]
    assert answers == [("a", "stale"), (None, "server_error")]
