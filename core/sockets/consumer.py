"""The base consumer, which follows one versioned subject and may take commands about it."""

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
"""The standard close code for a server that is restarting."""
ALREADY_CLOSED = (OSError, RuntimeError, Disconnected)
"""What ASGI, uvicorn and Daphne raise for a socket that has closed before its consumer is told."""


def close_sockets(user_id: int | None, sign_in: str | None = None) -> None:
    """Close a user's sockets in every process: those of one sign-in, or else all of them.

    A `user_id` of None closes the sockets of everybody who is not signed in.
    """
    publish(f"user.{user_id}", close=sign_in)


class LiveConsumer(AsyncWebsocketConsumer):
    """Sends its subject's whole state on connecting, on each change, and in answer to `sync`.

    A push can be lost, so heartbeats carry the stored version, and a client that is behind sends
    `sync`. A subclass implements `topic`, `find_subject`, `load` and `versions`, and lists any
    commands in `commands`.
    """

    scope: Any  # middleware adds "admission", "network", "viewer" and "ended_sign_ins"
    base_send: Any
    viewer: sign_ins.Viewer
    subject: int
    """The id of what this socket follows, such as a table or a tournament."""
    _bucket: TokenBucket | None = None
    """Limits messages. It is None once the socket is closing, so queued ones are ignored."""
    _reads: ReadThrottle

    def __init__(self) -> None:
        super().__init__()
        self._topics: list[str] = []

    @classmethod
    def as_route(cls, route: str) -> URLPattern:
        """The URL pattern that serves this consumer."""
        # `path` is typed for views, but Channels routes by it too.
        return path(route, cast(Callable[..., HttpResponse], cls.as_asgi()))

    @staticmethod
    def topic(subject: int, /) -> str:
        """The name under which changes to a subject are published."""
        raise NotImplementedError

    async def find_subject(self) -> int | None:
        """The id of the subject that the URL names, or None to reject the socket."""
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
        """Whether the viewer plays through this socket. Such a socket is displaced last."""
        return False

    def commands(self) -> Mapping[str, Callable[[Message], Awaitable[Message]]]:
        """Handlers by message type. What one returns is added to the acknowledgement."""
        return {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' loop creates a task for every message, so that it can wait on a channel too.
        # Here the hub listens to the channel layer instead.
        self.scope, self.base_send, self.viewer = scope, send, scope["viewer"]
        # Serve in a new task, or each message would resume every middleware's coroutine too.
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
        # Channels' method first switches to the database thread, even if no query follows.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: Any) -> None:
        # Channels' method switches to the database thread too, and a whole round leaves at once.
        if message["code"] != SERVER_STOPPING:  # a restart does not mean that the player left
            await self.disconnect(message["code"])
        raise StopConsumer

    async def send(self, text: str) -> None:  # type: ignore[override]
        """Send a frame. It never waits, since our servers drop a client whose backlog is full."""
        try:  # noqa: SIM105 (`suppress` would cost as much as the rest, for every frame)
            await self.base_send({"type": "websocket.send", "text": text})
        except ALREADY_CLOSED:
            pass

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._bucket = None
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
        self._bucket, self._reads = admitted.bucket, admitted.reads
        if admitted.displaced:
            await admitted.displaced.close(close_codes.DISPLACED)
        # Subscribe before reading the state, so that no change can fall between the two.
        await self.follow(self.topic(subject))
        await self.follow(f"user.{self.viewer.user_id}")
        await self.sync()
        await self.on_open()

    async def on_open(self) -> None:
        """A hook that is called after the socket has been accepted and sent its first state."""

    @property
    def sign_in(self) -> str:
        """The key of the session or the token that opened the socket."""
        return self.viewer.sign_in

    @property
    def player_id(self) -> int | None:
        """The player that the socket acts for, or None for a visitor."""
        return self.viewer.player_id

    @property
    def route(self) -> dict[str, Any]:
        """The arguments captured from the URL."""
        return cast(dict[str, Any], self.scope["url_route"]["kwargs"])

    async def follow(self, topic: str) -> None:
        self._topics.append(topic)
        await hub().join(topic, self)

    async def unfollow(self, topic: str) -> None:
        self._topics.remove(topic)
        await hub().leave(topic, self)

    @staticmethod
    async def report_presence(topics: Collection[str]) -> None:
        """Record who has a socket open on each of these topics in this process."""
        sockets = {
            topic: Counter(
                each.player_id or presence.ANONYMOUS
                for each in hub().listeners(topic)
                if isinstance(each, LiveConsumer)  # other listeners stand for no person
            )
            for topic in topics
        }
        await read(partial(presence.report, sockets))

    async def sync(self) -> None:
        await self.send(self.frame(await self.state()))

    async def state(self) -> Message:
        return await read_one(self.load, self.subject)

    async def on_push(self, message: Message) -> None:
        """Handle a message that was published on one of the topics that this socket follows."""
        if "close" not in message:
            await self.send(self.frame(message))
        elif message["close"] in (None, self.sign_in):
            await self.close(close_codes.SIGNED_OUT)

    @classmethod
    @final
    async def beat(cls, listeners: Sequence[Self]) -> None:
        """Close the sockets whose sign-in has ended, and send a heartbeat to the rest."""
        # One middleware gives every socket the same check.
        check: sign_ins.SignInCheck = listeners[0].scope["ended_sign_ins"]
        ended = await read(partial(check, [each.viewer for each in listeners]))
        for listener in listeners:
            if listener.sign_in in ended:
                await listener.close(close_codes.SIGNED_OUT)
        if staying := [each for each in listeners if each.sign_in not in ended]:
            followed = {topic for each in staying if (topic := each.presence_topic())}
            if topics := heartbeat.once_per_cycle(followed):  # a topic can span many slices
                await cls.report_presence(topics)
            await cls.send_beats(staying)

    @classmethod
    async def send_beats(cls, listeners: Sequence[Self]) -> None:
        beats = await read(partial(cls.beats, {each.subject for each in listeners}))
        texts = {subject: encode({"type": "beat", **beat}) for subject, beat in beats.items()}
        async for listener in heartbeat.paced(listeners):
            if text := texts.get(listener.subject):  # it may have changed subject meanwhile
                await listener.send(text)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self._bucket and self._bucket.take()):
            await self.close(close_codes.TOO_FAST)  # does nothing if it is already closing
            return
        command_id = None
        try:
            try:
                command = messages.parse(text_data)
                if command["type"] == "sync":
                    await self._sync_throttled()
                    return
                command_id = messages.command_id_of(command)
                await self._handle_command(command)
            except Refusal as refusal:
                await self._refuse(command_id, refusal)
                command_id = None  # so that an error below does not answer it twice
                if refusal.code == "stale":
                    await self._sync_throttled()
        except Exception:
            logger.exception("A command on %s failed", self.topic(self.subject))
            failure = _("The server could not do that just now. Try again.")
            await self._refuse(command_id, Refusal("server_error", failure))

    async def _handle_command(self, command: Message) -> None:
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
    """Rejects every socket. Without it as the last route, a wrong path is a server error."""

    async def find_subject(self) -> None:
        return None
