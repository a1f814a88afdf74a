"""A change of round opens every player's sockets at once."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest
from channels.db import database_sync_to_async
from django.db import connection

from accounts.sign_in.sockets import SocketAuthMiddleware
from games.consumers import MemberConsumer, TableConsumer
from tests.scenes import load_scenes


@pytest.fixture
def tables(committing):
    return load_scenes.tables(8)


async def first_frame(kind, table, session):
    socket, frames = kind(), []

    async def open_it(scope, _receive, _send):
        socket.scope, socket.viewer = scope, scope["viewer"]
        socket.subject = await socket.find_subject()
        frames.append(socket.frame(await socket.state()))

    route = {"kwargs": {"code": table["path"].split("/")[2]}}
    scope = {"headers": [(b"cookie", f"sessionid={session}".encode())], "url_route": route}
    await SocketAuthMiddleware(open_it)(scope, AsyncMock(), AsyncMock())
    return frames[0]


async def opening(kind, tables):
    """Each player's first frame, and the number of queries that all of them took."""
    counted = Mock(side_effect=lambda execute, *query: execute(*query))
    await database_sync_to_async(lambda: connection.execute_wrappers.append(counted))()
    try:
        sockets = [first_frame(kind, each, key) for each in tables for key in each["sessions"]]
        return await asyncio.gather(*sockets), counted.call_count
    finally:
        await database_sync_to_async(lambda: connection.execute_wrappers.remove(counted))()


@pytest.mark.parametrize("kind", [TableConsumer, MemberConsumer])
async def test_eight_tables_sockets_open_with_as_few_queries_as_one_tables(tables, kind):
    _, for_one = await opening(kind, tables[:1])
    frames, for_all = await opening(kind, tables)
    assert 0 < for_all == for_one
    assert len(set(frames)) == len(frames)
