from collections.abc import Awaitable, Callable, Collection, Mapping

from games import calls, changes, moves
from games.live import LiveTable
from games.models import Table
from games.rules.cards import parse_action
from games.table_view import frame_for, views_of
from realtime.consumer import LiveConsumer, malformed
from realtime.layer import Message
from realtime.writer import write


class TableConsumer(LiveConsumer):
    """One table, for its players and for anybody watching."""

    topic = staticmethod(changes.topic)
    player_id: int | None

    def find_subject(self) -> int | None:
        self.player_id = self.user.player_id if self.user.is_authenticated else None
        tables = Table.objects.filter(code=self.route["code"])
        return tables.values_list("pk", flat=True).first()

    def load(self) -> Message:
        return views_of(LiveTable.read(self.subject))

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return dict(Table.objects.filter(pk__in=subjects).values_list("pk", "version"))

    def frame(self, message: Message) -> str:
        return frame_for(message, self.player_id)

    def commands(self) -> Mapping[str, Callable[[Message], Awaitable[Message]]]:
        return {"move": self.move, "back": self.back}

    async def move(self, message: Message) -> Message:
        version = message.get("version")
        if type(version) is not int:
            raise malformed()
        try:
            command = moves.Command(message["id"], version, parse_action(message.get("action")))
        except ValueError:
            raise malformed() from None
        return {
            "version": await write(lambda: moves.make_move(self.subject, self.player_id, command))
        }

    async def back(self, message: Message) -> Message:
        await write(lambda: moves.come_back(self.subject, self.player_id))
        return {}


class CallConsumer(LiveConsumer):
    """A member's own socket, which says where they are to play."""

    topic = staticmethod(calls.topic)

    def find_subject(self) -> int | None:
        return self.user.player_id if self.user.is_authenticated else None

    def load(self) -> Message:
        return calls.call_for(self.subject)

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        return calls.versions(subjects)
