import threading
from unittest.mock import AsyncMock

import pytest

from accounts import tokens
from accounts.members_only import SocketSignIn
from accounts.models import Club
from realtime import close_codes
from realtime.consumer import LiveConsumer
from realtime.writer import write
from tests.support.club import member


@pytest.fixture
def secret(committing):
    return tokens.make(member("Anna"), "laptop")


async def socket_through_the_door(secret=None):
    inner, socket = AsyncMock(), LiveConsumer()
    headers = [(b"authorization", f"Bearer {secret}".encode())] if secret else []
    await SocketSignIn(inner)({"headers": headers}, None, None)
    socket.scope, socket.close = inner.call_args.args[0], AsyncMock()
    socket.viewer = socket.scope["viewer"]
    return socket


async def test_a_tokens_use_is_noted_by_the_writer(secret, monkeypatch):
    noted_on = []
    monkeypatch.setattr(tokens, "note_use", lambda _: noted_on.append(threading.current_thread()))
    await socket_through_the_door(secret)
    assert noted_on == [await write(threading.current_thread)]


async def test_the_heartbeat_closes_a_visitors_socket_once_the_club_is_shut(secret, monkeypatch):
    def shut():
        club = Club.get()
        club.members_only = True
        club.save()

    monkeypatch.setattr(LiveConsumer, "send_beats", AsyncMock())
    visitor, anna = await socket_through_the_door(), await socket_through_the_door(secret)
    await LiveConsumer.beat([visitor, anna])
    visitor.close.assert_not_called()
    await write(shut)
    await LiveConsumer.beat([visitor, anna])
    visitor.close.assert_called_once_with(close_codes.SIGNED_OUT)
    anna.close.assert_not_called()
