"""The base of every socket: it follows one versioned thing, and may take commands about it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self, cast, final

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from core.db.reader import read, read_one
from core.errors import Refusal
from core.quotas import ReadThrottle, TokenBucket
from core.sockets import close_codes, heartbeat, messages, presence, sign_ins
from core.sockets.admission import is_same_origin
from core.sockets.hub import hub
from core.sockets.layer import Message
from core.sockets.messages import encode, malformed
from core.sockets.push import publish

logger = logging.getLogger(__name__)

SERVER_STOPPING = 1012
ALREADY_CLOSED = (OSError, RuntimeError, Disconnected)
"""What ASGI, uvicorn and Daphne raise for a socket that has closed before its consumer is told."""


def close_sockets(user_id: int | None, sign_in: str | None = None) -> None:
    """Close the sockets of one of a user's sign-ins, or of them all; None is every visitor."""
    publish(f"user.{user_id}", close=sign_in)


class LiveConsumer(AsyncWebsocketConsumer):
    """Sends the whole state on connecting, and again on each change or `sync`.

    A push can be lost, so heartbeats carry the stored version and a client that is behind asks.
    """

    scope: Any  # with what `Turnstile` and the site's door have added
    base_send: Any
    viewer: sign_ins.Viewer
    subject: int
    """The id of the thing followed."""
    _allowance: TokenBucket | None = None
    """Of messages. None once the socket is closing, so that those still queued are not obeyed."""
    _reads: ReadThrottle

    def __init__(self) -> None:
        super().__init__()
        self._topics: list[str] = []

    @classmethod
    def as_route(cls, route: str) -> URLPattern:
        # `path` is typed for views, but Channels routes by it too.
        return path(route, cast(Callable[..., HttpResponse], cls.as_asgi()))

    @staticmethod
    def topic(subject: int, /) -> str:
        raise NotImplementedError

    async def find_subject(self) -> int | None:
        """What this socket asks to follow, or None to turn it away."""
        raise NotImplementedError

    @classmethod
    def load(cls, subjects: Collection[int]) -> Mapping[int, Message]:
        """The present state of each subject, in the form of a push. May use the database."""
        raise NotImplementedError

    @classmethod
    def versions(cls, subjects: Collection[int]) -> Mapping[int, int]:
        """The stored version of each subject. May use the database."""
        raise NotImplementedError

    @classmethod
    def beats(cls, subjects: Collection[int]) -> dict[int, Message]:
        """What the heartbeat says of each subject. May use the database."""
        versions = cls.versions(subjects)
        return {subject: {"version": versions.get(subject, 0)} for subject in subjects}

    def frame(self, message: Message) -> str:
        """The text that this socket's viewer gets for a push."""
        return str(message["text"])

    def presence_topic(self) -> str | None:
        """The topic on which this socket's viewer is counted as being present, if any."""
        return None

    @property
    def is_playing(self) -> bool:
        """Such a socket is the last to give way to its member's newer ones."""
        return False

    def commands(self) -> Mapping[str, Callable[[Message], Awaitable[Message]]]:
        """Handlers by message type. What one returns is added to the acknowledgement."""
        return {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop makes a task for every message, to wait on a channel too. The hub has that.
        self.scope, self.base_send, self.viewer = scope, send, scope["viewer"]
        # In a task of its own, or each message would wake it through all of the middleware.
        await asyncio.create_task(self._serve(receive))

    async def _serve(self, receive: Any) -> None:
        try:
            while True:
                message = await receive()
                if message["type"] == "websocket.receive":
                    await self.receive(message.get("text"))
                else:
                    await self.dispatch(message)
        except StopConsumer:
            pass
        finally:
            self.scope["admission"].release(self)
            for topic in self._topics:
                await hub().leave(topic, self)

    async def dispatch(self, message: Message) -> None:
        # The stock method first visits the database thread, even for a message that needs none.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: Any) -> None:
        # The stock method visits the database thread too, and a whole round leaves at once.
        if message["code"] != SERVER_STOPPING:  # which is an outage, and nobody's leaving
            await self.disconnect(message["code"])
        raise StopConsumer

    async def send(self, text: str) -> None:  # type: ignore[override]
        """Never waits: our servers cut off a client whose backlog is full."""
        try:  # noqa: SIM105 (`suppress` would cost as much as the rest, for every frame)
            await self.base_send({"type": "websocket.send", "text": text})
        except ALREADY_CLOSED:
            pass

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._allowance = None
        with suppress(*ALREADY_CLOSED):
            await super().close(code, reason)

    async def connect(self) -> None:
        subject = None
        if is_same_origin(self.scope["headers"]):
            subject = await self.find_subject()
        if subject is None:
            await self.close()
            return
        self.subject = subject
        await self.accept()
        admitted = self.scope["admission"].admit(self, self.scope["network"])
        if admitted is None:
            await self.close(close_codes.CROWDED)
            return
        self._allowance, self._reads = admitted.allowance, admitted.reads
        if admitted.displaced:
            await admitted.displaced.close(close_codes.DISPLACED)
        # Subscribed before the state is read, so no change can fall between the two.
        await self.follow(self.topic(subject))
        await self.follow(f"user.{self.viewer.user_id}")
        await self.sync()
        await self.on_open()

    async def on_open(self) -> None:
        """Called once the socket has been accepted and has had the state."""

    @property
    def sign_in(self) -> str:
        """The key of the session or the token that opened the socket."""
        return self.viewer.sign_in

    @property
    def player_id(self) -> int | None:
        """Whom the socket acts for, as the site's middleware has decided."""
        return self.viewer.player_id

    @property
    def route(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.scope["url_route"]["kwargs"])

    async def follow(self, topic: str) -> None:
        self._topics.append(topic)
        await hub().join(topic, self)

    async def unfollow(self, topic: str) -> None:
        self._topics.remove(topic)
        await hub().leave(topic, self)

    @staticmethod
    async def report_presence(topics: Collection[str]) -> None:
        sockets = {
            topic: Counter(
                each.player_id or presence.ANONYMOUS
                for each in hub().listeners(topic)
                if isinstance(each, LiveConsumer)  # a miniature listens too, but nobody is there
            )
            for topic in topics
        }
        await read(partial(presence.report, sockets))

    async def sync(self) -> None:
        await self.send(self.frame(await self.state()))

    async def state(self) -> Message:
        return await read_one(self.load, self.subject)

    async def on_push(self, message: Message) -> None:
        if "close" not in message:
            await self.send(self.frame(message))
        elif message["close"] in (None, self.sign_in):
            await self.close(close_codes.SIGNED_OUT)

    @classmethod
    @final
    async def beat(cls, listeners: Sequence[Self]) -> None:
        ended_sign_ins: sign_ins.Check = listeners[0].scope[
            "ended_sign_ins"
        ]  # all came in by the same door
        ended = await read(partial(ended_sign_ins, [each.viewer for each in listeners]))
        for listener in listeners:
            if listener.sign_in in ended:
                await listener.close(close_codes.SIGNED_OUT)
        if staying := [each for each in listeners if each.sign_in not in ended]:
            presence_topic = {topic for each in staying if (topic := each.presence_topic())}
            if topics := heartbeat.once_a_round(presence_topic):  # a crowd spans many slices
                await cls.report_presence(topics)
            await cls.send_beats(staying)

    @classmethod
    async def send_beats(cls, listeners: Sequence[Self]) -> None:
        beats = await read(partial(cls.beats, {each.subject for each in listeners}))
        texts = {subject: encode({"type": "beat", **beat}) for subject, beat in beats.items()}
        async for listener in heartbeat.paced(listeners):
            if text := texts.get(listener.subject):  # unless it has just moved to another
                await listener.send(text)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self._allowance and self._allowance.take()):
            await self.close(close_codes.TOO_FAST)  # which does nothing if it is closing already
            return
        command_id = None
        try:
            try:
                command = messages.parse(text_data)
                if command["type"] == "sync":
                    await self._sync_throttled()
                    return
                command_id = messages.id_of(command)
                await self._obey(command)
            except Refusal as refusal:
                await self._refuse(command_id, refusal)
                command_id = None  # it has had its one answer
                if refusal.code == "stale":
                    await self._sync_throttled()
        except Exception:
            logger.exception("A command on %s failed", self.topic(self.subject))
            failure = _("The server could not do that just now. Try again.")
            await self._refuse(command_id, Refusal("server_error", failure))

    async def _obey(self, command: Message) -> None:
        handler = self.commands().get(command["type"])
        if handler is None:
            raise malformed()
        await self.send(encode({"type": "ack", "id": command["id"], **await handler(command)}))

    async def _sync_throttled(self) -> None:
        async with self._reads.turn():
            await self.sync()

    async def _refuse(self, command_id: str | None, refusal: Refusal) -> None:
        await self.send(messages.refused(command_id, refusal, self.scope["query_string"]))


class NotFoundConsumer(LiveConsumer):
    """For the last route: without it, a wrong path is a server error."""

    async def find_subject(self) -> None:
        return None
