from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar, Self

from django.utils.translation import gettext_lazy as _

from chat import muting, reporting, rooms, talking
from chat.hosts import Host
from realtime.consumer import LiveConsumer
from realtime.layer import Message
from realtime.messages import encode, field
from realtime.reader import read
from realtime.refusals import Refusal
from realtime.writer import write


class ChatConsumer(LiveConsumer):
    """One room, as one viewer hears it. A subclass names the host.

    The version counts this socket's own views, and a view is pushed only if it differs: the room's
    version would tell a player each time that a spectator spoke. So it is the heartbeat, and not
    the client, that notices a lost push, or that the viewer has sat down or finished playing.
    """

    host: ClassVar[Host]

    def __init__(self) -> None:
        super().__init__()
        self._talk: Message = {"version": -1, "lines": [], "players": [], "hushed": False}
        self._muted: list[Message] = []
        self._view: Message | None = None
        self._version = 0

    @classmethod
    def topic(cls, subject: int, /) -> str:
        return rooms.topic(cls.host, subject)

    @property
    def member_id(self) -> int | None:
        """The player of a member. A guest has a player too, but only reads."""
        return self.player_id if self.viewer.user_id else None

    def find_subject(self) -> int | None:
        return self.host.find(str(self.route["address"]))

    async def opened(self) -> None:
        if self.member_id:
            await self.follow(muting.topic(self.member_id))

    def load(self) -> Message:
        muted = muting.muted_by([self.member_id] if self.member_id else [])[self.member_id]
        return rooms.transcript(self.host, self.subject) | {"muted": muted}

    def frame(self, message: Message) -> str:
        self._take(message)
        return encode({"type": "chat", "version": self._version, **(self._view or {})})

    async def pushed(self, message: Message) -> None:
        if "close" in message:
            await super().pushed(message)
        # Before the first view the mutes are unknown. The heartbeat makes up for what is missed.
        elif self._view and self._take(message):
            await self.send(self.frame({}))

    def _take(self, news: Message) -> bool:
        """Note a transcript, a list of the muted or both. Returns whether the view has changed."""
        self._muted = news.get("muted", self._muted)
        # A push that is no newer may have been built before the viewer sat down.
        oldest = self._talk["version"] + (news.get("type") == "push")
        if "lines" in news and news["version"] >= oldest:
            self._talk = news
        view = rooms.view_of(self.host, self._talk, self.member_id, self._muted)
        if view == self._view:
            return False
        self._view, self._version = view, self._version + 1
        return True

    @classmethod
    async def send_beats(cls, listeners: Sequence[Self]) -> None:
        for listener, news in await read(partial(cls._missed, listeners)):
            await listener.pushed(news)
            await listener.send(encode({"type": "beat", "version": listener._version}))

    @classmethod
    def _missed(cls, listeners: Sequence[Self]) -> list[tuple[Self, Message]]:
        """News for each listener, in three queries unless a room has to be read again."""
        subjects = {each.subject for each in listeners}
        versions, players = rooms.versions(cls.host, subjects), cls.host.players(subjects)
        muted = muting.muted_by({each.member_id for each in listeners if each.member_id})
        behind = {
            each.subject
            for each in listeners
            if each._talk["version"] != versions[each.subject]
            or each._talk["players"] != players[each.subject]
        }
        fresh = {subject: rooms.transcript(cls.host, subject) for subject in behind}
        return [
            (each, fresh.get(each.subject, {}) | {"muted": muted[each.member_id]})
            for each in listeners
        ]

    def commands(self) -> Mapping[str, Callable[[Message], Awaitable[Message]]]:
        return {"say": self.say, "report": self.report, "mute": self.mute, "unmute": self.mute}

    async def say(self, message: Message) -> Message:
        author, text = self._member(), field(message, "text", str)
        say = partial(talking.say, self.host, self.subject, author, message["id"], text)
        return {"withheld": await write(say)}

    async def report(self, message: Message) -> Message:
        reporter, line_id = self._member(), field(message, "line_id", int)
        await write(partial(reporting.report, self.host, self.subject, reporter, line_id))
        return {}

    async def mute(self, message: Message) -> Message:
        service = muting.mute if message["type"] == "mute" else muting.unmute
        await write(partial(service, self._member(), field(message, "player_id", int)))
        return {}

    def _member(self) -> int:
        if self.member_id is None:
            raise Refusal("not_signed_in", _("Sign in to write"))
        return self.member_id
