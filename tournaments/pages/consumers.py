"""The sockets of a tournament's page: one announces changes, and one carries its live tables."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from core.db.reader import read
from core.sockets.hub import hub
from core.sockets.layer import Message
from core.sockets.messages import invalid
from core.sockets.page_consumer import PageConsumer
from games.consumers import TableConsumer
from games.engine.changes import topic
from games.engine.live import LiveTable
from games.engine.table_view import views_of
from games.models import Table
from tournaments import locking
from tournaments.models import Tournament


class TournamentConsumer(PageConsumer):
    """Announces only that the tournament changed.

    The page then fetches itself, in its own language.
    """

    topic = staticmethod(locking.topic)

    async def find_subject(self) -> int | None:
        tournament = Tournament.objects.filter(pk=self.route["pk"])
        return await read(tournament.values_list("pk", flat=True).first)

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return dict(Tournament.objects.filter(pk__in=subjects).values_list("pk", "version"))


MAX_MINIATURES = 24


@dataclass(eq=False)
class Miniature:
    """Sends one table's public view to one socket, for the small live picture of that table."""

    subject: int
    """The table's id."""
    code: str
    send: Callable[[str], Awaitable[None]]
    version: int = 0
    """The latest version of the table that was sent."""

    async def open(self) -> None:
        await hub().join(topic(self.subject), self)

    async def close(self) -> None:
        await hub().leave(topic(self.subject), self)

    async def on_push(self, message: Message) -> None:
        if message["version"] > self.version:
            self.version = message["version"]
            await self.send(
                f'{{"type":"miniature","code":"{self.code}","version":{self.version},'
                f'"table":{message["public"]}}}'
            )

    @classmethod
    async def beat(cls, listeners: Sequence[Self]) -> None:
        """Send the current view to the miniatures that are new or have missed a push."""
        views = await read(partial(_missed_views, listeners))
        for each in listeners:
            if each.subject in views:
                await each.on_push(views[each.subject])


def _missed_views(miniatures: Collection[Miniature]) -> dict[int, Message]:
    stored = TableConsumer.versions({each.subject for each in miniatures})
    behind = {each.subject for each in miniatures if each.version < stored[each.subject]}
    return {table_id: views_of(live) for table_id, live in LiveTable.read_all(behind).items()}


class MiniaturesConsumer(TournamentConsumer):
    """A tournament's socket whose `show` command names the tables to follow, from any round."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[int, Miniature] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            for miniature in self._shown.values():
                await miniature.close()

    def commands(self) -> Mapping[str, Callable[[Message], Awaitable[Message]]]:
        return {"show": self.show}

    async def show(self, message: Message) -> Message:
        wanted = await read(partial(self._tables, _codes_in(message)))
        for table_id in self._shown.keys() - wanted.keys():
            await self._shown.pop(table_id).close()
        for table_id in wanted.keys() - self._shown.keys():
            self._shown[table_id] = Miniature(table_id, wanted[table_id], self.send)
            await self._shown[table_id].open()
        await Miniature.beat(list(self._shown.values()))
        return {}

    def _tables(self, codes: list[str]) -> dict[int, str]:
        tables = Table.objects.filter(match__round__tournament=self.subject, code__in=codes)
        return dict(tables.values_list("pk", "code"))


def _codes_in(message: Message) -> list[str]:
    codes = message.get("tables")
    if not isinstance(codes, list) or len(codes) > MAX_MINIATURES:
        raise invalid("tables")
    if not all(isinstance(code, str) and code.isalnum() for code in codes):
        raise invalid("tables")
    return codes
