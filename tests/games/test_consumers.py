from unittest.mock import AsyncMock

import pytest

from core.errors import Refusal
from core.sockets import consumer
from core.sockets.sign_ins import Viewer
from games.api import commands
from games.consumers import MemberConsumer, TableConsumer
from games.engine.commands import COMMANDS
from tests.support import api


def socket_of(kind):
    socket = kind()
    socket.viewer, socket.subject = Viewer(1, "session", 1), 1
    return socket


def test_a_read_that_a_push_has_overtaken_unseats_nobody():
    socket, view = socket_of(TableConsumer), {"public": "{}", "is_closed": False}
    socket.frame(view | {"version": 3, "private": {"1": "{}"}})
    socket.frame(view | {"version": 2, "private": {}})
    assert socket.is_seated
    socket.frame(view | {"version": 4, "private": {}})
    assert not socket.is_seated


async def test_a_stale_read_is_not_sent_after_the_push_of_a_seat(
    monkeypatch,
):
    socket, heard, stored = socket_of(MemberConsumer), [], ["no seat"]
    socket.send = AsyncMock(side_effect=heard.append)

    async def overtaken(_load, _key):
        seen, stored[0] = stored[0], "seat"
        if seen != "seat":
            await socket.on_push({"text": "seat"})
        return {"text": seen}

    monkeypatch.setattr(consumer, "read_one", overtaken)
    await socket.sync()
    assert heard == ["seat", "seat"]


@pytest.mark.parametrize(
    ("command", "wrong"),
    [
        ({"type": "sit", "chair": 7}, "chair"),
        ({"type": "remove_bot"}, "chair"),
        ({"type": "add_bot", "level": "wizard", "chair": 1}, "level"),
        ({"type": "add_bot", "level": "expert", "chair": True}, "chair"),
        ({"type": "contribute", "commitment": "0" * 64}, "randomness"),
        ({"type": "move", "version": 1, "action": "5S"}, "action"),
    ],
)
async def test_a_wrong_or_missing_field_is_invalid_and_is_named(command, wrong):
    with pytest.raises(Refusal, match="invalid") as refused:
        await socket_of(TableConsumer).commands()[command["type"]](command | {"id": "a"})
    assert wrong in str(refused.value.message)


def test_the_socket_and_the_api_take_the_same_commands_with_the_same_fields():
    paths = [str(each.pattern) for each in commands.urlpatterns]
    assert {
        path.split("/")[-2].replace("-", "_") for path in paths
    } == TableConsumer().commands().keys()
    schema = api.schema()
    for name, command in COMMANDS.items():
        post = schema["paths"][f"{api.V1}tables/{{code}}/{name.replace('_', '-')}/"]["post"]
        taken = {}
        if body := post.get("requestBody"):
            shape = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            taken = schema["components"]["schemas"][shape]["properties"]
        assert tuple(taken) == tuple(command.fields)
