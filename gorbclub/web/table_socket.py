"""The table page's one socket: the table, its chat, the page's details and what comes next.

All but the table is sent by listeners beside the consumer, so a move costs nothing more here.
"""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from channels.db import database_sync_to_async
from django.utils import translation

from chat.listeners import COMMANDS as CHAT_COMMANDS
from chat.listeners import RoomListener
from core.db.reader import read
from core.sockets.hub import hub
from core.sockets.layer import Message
from core.sockets.messages import encode, in_language_of, malformed
from games.chat_room import TABLE_ROOM_POLICY
from games.consumers import TableConsumer
from games.models import Table
from gorbclub.web.table_details import Details, PageViewer, details_for
from tournaments.pages import what_next_feed
from tournaments.pages.what_next import Recipient

logger = logging.getLogger(__name__)

Handler = Callable[[Message], Awaitable[Message]]

GATHER_SECONDS = 0.01
"""Sockets that ask within this time of each other share their queries."""
REFRESH_SECONDS = 1.0
"""The least time between two refreshes of one socket."""


class TablePageConsumer(TableConsumer):
    hears_chat = False
    """Not at a practice table, nor before the first refresh."""
    _waiter: what_next_feed.Subscriber | None = None
    _refresh: asyncio.Handle | None = None
    _may_refresh_at = 0.0
    _has_ended = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._has_ended = True
            if self._waiter:
                what_next_feed.leave(self._waiter)
            if self.hears_chat:
                for topic in self.chat.topics:
                    await hub().leave(topic, self.chat)

    @cached_property
    def page_viewer(self) -> PageViewer:
        with in_language_of(self.scope["query_string"]):
            language = translation.get_language()
        return PageViewer(self.subject, self.player_id if self.viewer.user_id else None, language)

    @cached_property
    def chat(self) -> RoomListener:
        return RoomListener(TABLE_ROOM_POLICY, self.subject, self.page_viewer.member_id, self.send)

    async def on_open(self) -> None:
        self.refresh_soon()
        await super().on_open()

    def commands(self) -> Mapping[str, Handler]:
        return self._page_commands

    @cached_property
    def _page_commands(self) -> dict[str, Handler]:
        talk = dict.fromkeys(CHAT_COMMANDS, self._talk)
        return {**super().commands(), **talk, "refresh": self._ask_to_refresh}

    async def _talk(self, message: Message) -> Message:
        # A command that is sent again after a lost line comes before the first refresh.
        if (
            not self.hears_chat
            and await read(partial(TABLE_ROOM_POLICY.find, self.route["code"])) is None
        ):
            raise malformed()
        return await self.chat.run_command(message)

    async def _ask_to_refresh(self, _message: Message) -> Message:
        self.refresh_soon()
        return {}

    def refresh_soon(self) -> None:
        if not (self._refresh or self._has_ended):
            loop = asyncio.get_running_loop()
            self._refresh = loop.call_at(self._may_refresh_at, self._queue_up)

    def _queue_up(self) -> None:
        loop = asyncio.get_running_loop()
        self._refresh, self._may_refresh_at = None, loop.time() + REFRESH_SECONDS
        if loop not in _queues:
            _queues[loop] = _Queue(loop)
        _queues[loop].sockets.append(self)

    async def show(self, details: Details) -> None:
        await self.send(encode(details.message))
        if self._has_ended:
            return
        if details.waits_for and not self._waiter:
            _, member_id, language = self.page_viewer
            reader = Recipient(details.message["code"], member_id, language)
            self._waiter = what_next_feed.join(details.waits_for, reader, self.send)
        if details.message["kind"] != Table.Kind.PRACTICE and not self.hears_chat:
            self.hears_chat = True
            for topic in self.chat.topics:
                if not self._has_ended:  # as it may have, while the last was joined
                    await hub().join(topic, self.chat)


class _Queue:
    """One event loop's sockets that wait for a refresh. It lasts for as long as any does."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.sockets: list[TablePageConsumer] = []
        # A context of its own: it outlives the socket that happened to come first.
        self._serving = loop.create_task(self._serve(), context=contextvars.Context())
        self._loop = loop

    async def _serve(self) -> None:
        try:
            while self.sockets:
                await asyncio.sleep(GATHER_SECONDS)
                batch, self.sockets = self.sockets, []
                try:
                    await _refresh(batch)
                except Exception:
                    logger.exception("The details of table pages could not be read")
                    for socket in batch:
                        socket.refresh_soon()
        finally:
            del _queues[self._loop]


_queues: dict[asyncio.AbstractEventLoop, _Queue] = {}


async def _refresh(sockets: Sequence[TablePageConsumer]) -> None:
    # Not on the sockets' own thread: a warning may need a large bracket's standings.
    read_details = database_sync_to_async(details_for, thread_sensitive=False)
    found = await read_details({each.page_viewer for each in sockets})
    for socket in sockets:
        if details := found.get(socket.page_viewer):
            await socket.show(details)
    if chats := [each.chat for each in sockets if each.hears_chat]:
        await RoomListener.beat(chats)
