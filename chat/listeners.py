"""Keeps one viewer up to date with one room, over any socket."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Self

from django.utils.translation import gettext_lazy as _

from chat import messages, moderation, mutes, rooms
from chat.models import Line
from chat.policies import RoomPolicy
from core.db.reader import read
from core.db.writer import write
from core.errors import Refusal
from core.sockets.layer import Message
from core.sockets.messages import encode, field, invalid

COMMANDS = ("say", "report", "mute", "unmute")


class RoomListener:
    """Tracks what one viewer sees of a room, and handles their chat commands.

    `version` counts the views that this listener has sent, and a view is sent only if it differs.
    The room's own version would tell a player each time that a spectator wrote. So the heartbeat,
    and not the client, must notice a lost push, or that the viewer has sat down or finished
    playing.
    """

    def __init__(
        self,
        policy: RoomPolicy,
        subject: int,
        member_id: int | None,
        send: Callable[[str], Awaitable[None]],
        guest_id: int | None = None,
    ) -> None:
        """`member_id` is a member's player id. It is None for a guest, who may only read."""
        self.policy, self.subject, self.member_id, self._send = policy, subject, member_id, send
        self.guest_id, self.version = guest_id, 0
        self._transcript: Message = {"version": -1, "lines": [], "players": [], "hushed": False}
        self._muted: list[Message] = []
        self._view: Message | None = None

    @property
    def topics(self) -> list[str]:
        own = [mutes.topic(self.member_id)] if self.member_id else []
        return [rooms.topic(self.policy, self.subject), *own]

    def frame(self) -> str:
        return encode({"type": "chat", "version": self.version, **(self._view or {})})

    def update(self, news: Message) -> bool:
        """Take in a transcript, a list of muted players or both. True if the view changed."""
        self._muted = news.get("muted", self._muted)
        # Only a push has a topic. A push needs a newer version than we have, since one with the
        # same version may have been built before the viewer sat down.
        oldest = self._transcript["version"] + ("topic" in news)
        if "lines" in news and news["version"] >= oldest:
            self._transcript = news
        view = rooms.view_of(self.policy, self._transcript, self.member_id, self._muted)
        if self.guest_id:  # a guest with a seat hears no spectators, like any other player
            view["lines"] = rooms.heard_by(self._transcript, self.guest_id)
        if view == self._view:
            return False
        self._view, self.version = view, self.version + 1
        return True

    async def catch_up(self, news: Message) -> None:
        if self.update(news):
            await self._send(self.frame())

    async def on_push(self, message: Message) -> None:
        # The mutes are unknown until the first view. The heartbeat delivers what is skipped here.
        if self._view:
            await self.catch_up(message)

    @classmethod
    async def beat(cls, listeners: Sequence[Self]) -> None:
        """Update the listeners that are new or behind. They must all have the same policy."""
        for listener, news in await read(partial(cls.missed, listeners)):
            await listener.catch_up(news)

    @classmethod
    def missed(cls, listeners: Sequence[Self]) -> list[tuple[Self, Message]]:
        """The news for each listener. It takes a few queries, plus some for each changed room."""
        policy, subjects = listeners[0].policy, {each.subject for each in listeners}
        versions, players = rooms.versions(policy, subjects), policy.players(subjects)
        muted = mutes.muted_by({each.member_id for each in listeners if each.member_id})
        behind = {
            each.subject
            for each in listeners
            if each._transcript["version"] != versions[each.subject]
            or each._transcript["players"] != players[each.subject]
        }
        silent = {subject for subject in behind if not versions[subject]}
        hushed = set(policy.hushed()) if silent else set()
        fresh = {subject: rooms.transcript(policy, subject) for subject in behind - silent} | {
            subject: rooms.empty_transcript(players[subject], subject in hushed)
            for subject in silent
        }
        return [
            (each, fresh.get(each.subject, {}) | {"muted": muted[each.member_id]})
            for each in listeners
        ]

    async def run_command(self, message: Message) -> Message:
        """Run one of `COMMANDS`, and return the fields to add to its acknowledgement."""
        handlers = {"say": self.say, "report": self.report, "mute": self.mute, "unmute": self.mute}
        return await handlers[message["type"]](message)

    async def say(self, message: Message) -> Message:
        author = self._member()
        if "reaction" not in message:
            said = field(message, "text", str)
        elif "text" in message:
            raise invalid("text")
        else:
            said = Line.Reaction(field(message, "reaction", str, among=Line.Reaction.values))
        say = partial(messages.say, self.policy, self.subject, author, message["id"], said)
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
