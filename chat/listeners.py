"""One viewer's place in a room, whichever socket carries it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Self

from django.utils.translation import gettext_lazy as _

from chat import messages, moderation, mutes, rooms
from chat.policies import RoomPolicy
from core.db.reader import read
from core.db.writer import write
from core.errors import Refusal
from core.sockets.layer import Message
from core.sockets.messages import encode, field

COMMANDS = ("say", "report", "mute", "unmute")


class RoomListener:
    """One room, as one viewer hears it.

    The version counts this listener's own views, and a view is sent only if it differs: the room's
    version would tell a player each time that a spectator spoke. So it is the heartbeat, and not
    the client, that notices a lost push, or that the viewer has sat down or finished playing.
    """

    def __init__(
        self,
        policy: RoomPolicy,
        subject: int,
        member_id: int | None,
        send: Callable[[str], Awaitable[None]],
    ) -> None:
        """`member_id` is the player of a member. A guest has a player too, but only reads."""
        self.policy, self.subject, self.member_id, self._send = policy, subject, member_id, send
        self.version = 0
        self._talk: Message = {"version": -1, "lines": [], "players": [], "hushed": False}
        self._muted: list[Message] = []
        self._view: Message | None = None

    @property
    def topics(self) -> list[str]:
        own = [mutes.topic(self.member_id)] if self.member_id else []
        return [rooms.topic(self.policy, self.subject), *own]

    def frame(self) -> str:
        return encode({"type": "chat", "version": self.version, **(self._view or {})})

    def take(self, news: Message) -> bool:
        """Note a transcript, a list of the muted or both. Returns whether the view has changed."""
        self._muted = news.get("muted", self._muted)
        # Only a push has a topic. One that is no newer may date from before the viewer sat down.
        oldest = self._talk["version"] + ("topic" in news)
        if "lines" in news and news["version"] >= oldest:
            self._talk = news
        view = rooms.view_of(self.policy, self._talk, self.member_id, self._muted)
        if view == self._view:
            return False
        self._view, self.version = view, self.version + 1
        return True

    async def catch_up(self, news: Message) -> None:
        if self.take(news):
            await self._send(self.frame())

    async def on_push(self, message: Message) -> None:
        # Before the first view the mutes are unknown. The heartbeat makes up for what is missed.
        if self._view:
            await self.catch_up(message)

    @classmethod
    async def beat(cls, listeners: Sequence[Self]) -> None:
        """Bring up to date these listeners, all of one host, if they are new or behind."""
        for listener, news in await read(partial(cls.missed, listeners)):
            await listener.catch_up(news)

    @classmethod
    def missed(cls, listeners: Sequence[Self]) -> list[tuple[Self, Message]]:
        """News for each listener, in a few queries unless a room's lines have to be read again."""
        policy, subjects = listeners[0].policy, {each.subject for each in listeners}
        versions, players = rooms.versions(policy, subjects), policy.players(subjects)
        muted = mutes.muted_by({each.member_id for each in listeners if each.member_id})
        behind = {
            each.subject
            for each in listeners
            if each._talk["version"] != versions[each.subject]
            or each._talk["players"] != players[each.subject]
        }
        silent = {subject for subject in behind if not versions[subject]}
        hushed = set(policy.hushed()) if silent else set()
        fresh = {subject: rooms.transcript(policy, subject) for subject in behind - silent} | {
            subject: rooms.silence(players[subject], subject in hushed) for subject in silent
        }
        return [
            (each, fresh.get(each.subject, {}) | {"muted": muted[each.member_id]})
            for each in listeners
        ]

    async def run_command(self, message: Message) -> Message:
        """One of `COMMANDS`. Returns what its acknowledgement adds."""
        handlers = {"say": self.say, "report": self.report, "mute": self.mute, "unmute": self.mute}
        return await handlers[message["type"]](message)

    async def say(self, message: Message) -> Message:
        author, text = self._member(), field(message, "text", str)
        say = partial(messages.say, self.policy, self.subject, author, message["id"], text)
        return {"withheld": await write(say)}

    async def report(self, message: Message) -> Message:
        reporter, line_id = self._member(), field(message, "line_id", int)
        await write(partial(moderation.report, self.policy, self.subject, reporter, line_id))
        return {}

    async def mute(self, message: Message) -> Message:
        service = mutes.mute if message["type"] == "mute" else mutes.unmute
        await write(partial(service, self._member(), field(message, "player_id", int)))
        return {}

    def _member(self) -> int:
        if self.member_id is None:
            raise Refusal("not_signed_in", _("Sign in to write"))
        return self.member_id
