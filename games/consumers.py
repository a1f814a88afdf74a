import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import partial

from accounts import notices
from games import attendance, calls, casual, changes, contributions, moves
from games.live import LiveTable
from games.models import Table
from games.rules.cards import parse_action
from games.table_view import frame_for, views_of
from realtime import metrics, prepared, sign_ins
from realtime.consumer import LiveConsumer
from realtime.layer import Message
from realtime.messages import malformed
from realtime.writer import write

_PLAIN_COMMANDS = {
    "back": moves.come_back,
    "stay": casual.stay,
    "sit_out": casual.sit_out,
    "leave": casual.leave,
    "top_up": casual.top_up,
    "pay_in": casual.pay_in,
}

_with_code = prepared.Query(lambda code: Table.objects.filter(code=code).values_list("pk"))
_arriving: dict[int, list[int | None]] = {}


class TableConsumer(LiveConsumer):
    """One table, for its players and for anybody watching."""

    topic = staticmethod(changes.topic)
    loads_alike = True
    is_seated = False
    _is_over = False

    def find_subject(self) -> int | None:
        return next((pk for (pk,) in _with_code(self.route["code"])), None)

    def load(self) -> Message:
        return views_of(LiveTable.read(self.subject))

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
        self.is_seated = str(self.player_id) in message["private"]
        self._is_over |= message["is_closed"]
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
        with_more = {
            "move": self.move,
            "contribute": self.contribute,
            "sit": self.sit,
            "rematch": self.rematch,
            "add_bot": self.add_bot,
            "remove_bot": self.remove_bot,
        }
        return dict.fromkeys(_PLAIN_COMMANDS, self.plain_command) | with_more

    async def plain_command(self, message: Message) -> Message:
        await write(partial(_PLAIN_COMMANDS[message["type"]], self.subject, self.player_id))
        return {}

    async def move(self, message: Message) -> Message:
        version = message.get("version")
        if type(version) is not int:
            raise malformed()
        try:
            action = parse_action(message.get("action"))
        except ValueError:
            raise malformed() from None
        command = moves.Command(message["id"], version, action, sign_ins.is_token(self.sign_in))
        move = partial(moves.make_move, self.subject, self.player_id, command)
        with metrics.MOVE_SECONDS.time():
            made = await write(move, is_atomic=True)
        return {"version": made}

    async def contribute(self, message: Message) -> Message:
        values = message.get("commitment"), message.get("randomness")
        await write(partial(contributions.contribute, self.subject, self.player_id, *values))
        return {}

    async def sit(self, message: Message) -> Message:
        chair = message.get("chair")
        if chair is not None and type(chair) is not int:
            raise malformed()
        await write(partial(casual.sit, self.subject, self.player_id, chair))
        await self.report_presence([self.topic(self.subject)])
        return {}

    async def add_bot(self, message: Message) -> Message:
        level, chair = message.get("level"), message.get("chair")
        if type(level) is not str or type(chair) is not int:
            raise malformed()
        await write(partial(casual.add_bot, self.subject, self.player_id, level, chair))
        return {}

    async def remove_bot(self, message: Message) -> Message:
        chair = message.get("chair")
        if type(chair) is not int:
            raise malformed()
        await write(partial(casual.remove_bot, self.subject, self.player_id, chair))
        return {}

    async def rematch(self, message: Message) -> Message:
        table = await write(partial(casual.rematch, self.subject, self.player_id))
        return {"url": table.get_absolute_url()}


class CallConsumer(LiveConsumer):
    """A member's own socket, which says where they are to play. Every page of theirs has one."""

    EVERYBODY = "members"
    topic = staticmethod(calls.topic)

    def find_subject(self) -> int | None:
        return self.player_id if self.viewer.user_id else None

    async def opened(self) -> None:
        await self.follow(self.EVERYBODY)

    def load(self) -> Message:
        return calls.call_for(self.subject)

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return calls.versions(subjects)

    @classmethod
    def beats(cls, subjects: Collection[int]) -> dict[int, Message]:
        unread, beats = notices.unread(subjects), super().beats(subjects)
        return {pk: beat | {"unread": unread.get(pk, 0)} for pk, beat in beats.items()}

    def present_on(self) -> str:
        return self.EVERYBODY
