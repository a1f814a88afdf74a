import asyncio
from collections.abc import Awaitable, Callable, Collection, Container, Mapping
from functools import partial
from typing import Any

from accounts import notices
from games import attendance, casual, changes, contributions, moves, summons
from games.house_bots import LEVELS
from games.live import LiveTable
from games.models import Table
from games.rules.cards import DECK, Call, parse_action
from games.rules.hand import MAX_PLAYERS
from games.table_view import frame_for, views_of
from realtime import metrics, sign_ins
from realtime.consumer import LiveConsumer
from realtime.layer import Message
from realtime.messages import field, in_language_of
from realtime.reader import read_one
from realtime.writer import write

_FIELDS: dict[str, tuple[type, Container[Any] | None]] = {
    "version": (int, range(2**63)),
    "action": (str, {str(action) for action in (*Call, *DECK)}),
    "chair": (int, range(MAX_PLAYERS)),
    "level": (str, LEVELS),
    "commitment": (str, None),
    "randomness": (str, None),
}
_PLAIN_COMMANDS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "back": (moves.come_back, ()),
    "contribute": (contributions.contribute, ("commitment", "randomness")),
    "stay": (casual.stay, ()),
    "sit_out": (casual.sit_out, ()),
    "leave": (casual.leave, ()),
    "top_up": (casual.top_up, ()),
    "pay_in": (casual.pay_in, ()),
    "add_bot": (casual.add_bot, ("level", "chair")),
    "remove_bot": (casual.remove_bot, ("chair",)),
}
"""Each one's service, and the fields that are its arguments."""

_arriving: dict[int, list[int | None]] = {}


def _field(message: Message, name: str) -> Any:
    return field(message, name, *_FIELDS[name])


def _ids_by_code(codes: Collection[str]) -> dict[str, int | None]:
    found = Table.objects.filter(code__in=codes).values_list("code", "pk")
    return dict.fromkeys(codes) | dict(found)


class TableConsumer(LiveConsumer):
    """One table, for its players and for anybody watching."""

    topic = staticmethod(changes.topic)
    is_seated = False
    _is_over = False
    _version = 0

    async def find_subject(self) -> int | None:
        return await read_one(_ids_by_code, self.route["code"])

    @classmethod
    def load(cls, subjects: Collection[int]) -> Mapping[int, Message]:
        return {pk: views_of(LiveTable.read(pk)) for pk in subjects}

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return dict(Table.objects.filter(pk__in=subjects).values_list("pk", "version"))

    @classmethod
    def beats(cls, subjects: Collection[int]) -> dict[int, Message]:
        audiences = attendance.audiences(subjects)
        return {pk: beat | audiences[pk]._asdict() for pk, beat in super().beats(subjects).items()}

    def present_on(self) -> str:
        return self.topic(self.subject)

    @property
    def is_playing(self) -> bool:
        return self.is_seated

    def frame(self, message: Message) -> str:
        if message["version"] >= self._version:  # a push can overtake a read
            self._version, self._is_over = message["version"], message["is_closed"]
            self.is_seated = str(self.player_id) in message["private"]
        return frame_for(message, self.player_id)

    async def opened(self) -> None:
        if self.is_seated and (players := await self._arriving_together()):
            await self.report_presence([self.topic(self.subject)])
            await write(partial(attendance.arrived, self.subject, *players))

    async def _arriving_together(self) -> list[int | None]:
        """Those who shared one read of the table share one change to it. The first makes it."""
        players = _arriving.setdefault(self.subject, [])
        players.append(self.player_id)
        if len(players) > 1:
            return []
        try:
            await asyncio.sleep(0)
        finally:
            del _arriving[self.subject]
        return players

    async def disconnect(self, code: int) -> None:
        # A closed table has no clock to stop, and a whole round leaves its tables at once.
        if self.is_seated and not self._is_over:
            await self.unfollow(self.topic(self.subject))
            await self.report_presence([self.topic(self.subject)])
            await write(partial(attendance.dropped, self.subject))

    def commands(self) -> Mapping[str, Callable[[Message], Awaitable[Message]]]:
        with_more = {"move": self.move, "sit": self.sit, "rematch": self.rematch}
        return dict.fromkeys(_PLAIN_COMMANDS, self.plain_command) | with_more

    async def plain_command(self, message: Message) -> Message:
        service, names = _PLAIN_COMMANDS[message["type"]]
        arguments = {name: _field(message, name) for name in names}
        await write(partial(service, self.subject, self.player_id, **arguments))
        return {}

    async def move(self, message: Message) -> Message:
        version, action = _field(message, "version"), parse_action(_field(message, "action"))
        command = moves.Command(message["id"], version, action, sign_ins.is_token(self.sign_in))
        move = partial(moves.make_move, self.subject, self.player_id, command)
        with metrics.MOVE_SECONDS.time():
            made = await write(move, is_atomic=True)
        return {"version": made}

    async def sit(self, message: Message) -> Message:
        chair = None if message.get("chair") is None else _field(message, "chair")
        await write(partial(casual.sit, self.subject, self.player_id, chair))
        await self.report_presence([self.topic(self.subject)])
        return {}

    async def rematch(self, message: Message) -> Message:
        table, left_out = await write(partial(casual.rematch, self.subject, self.player_id))
        with in_language_of(self.scope["query_string"]):
            return {"table": table.code, "bots_left_out": [str(reason) for reason in left_out]}


class SummonsConsumer(LiveConsumer):
    """A member's own socket, which says where they are to play. Every page of theirs has one."""

    topic = staticmethod(summons.topic)
    _pushes = 0

    async def find_subject(self) -> int | None:
        return self.player_id if self.viewer.user_id else None

    async def opened(self) -> None:
        await self.follow(summons.EVERYBODY)

    @classmethod
    def load(cls, subjects: Collection[int]) -> Mapping[int, Message]:
        return summons.messages_for(subjects)

    async def state(self) -> Message:
        """Clients take the latest message, so a read that a push has overtaken is made again."""
        while True:
            pushes = self._pushes
            state = await super().state()
            if pushes == self._pushes:
                return state

    async def pushed(self, message: Message) -> None:
        self._pushes += 1
        await super().pushed(message)

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return summons.versions(subjects)

    @classmethod
    def beats(cls, subjects: Collection[int]) -> dict[int, Message]:
        unread, beats = notices.unread(subjects), super().beats(subjects)
        return {pk: beat | {"unread_notices": unread.get(pk, 0)} for pk, beat in beats.items()}

    def present_on(self) -> str:
        return summons.EVERYBODY
