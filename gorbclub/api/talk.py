"""The chat of a table or a tournament, and whom the caller has muted."""

import uuid
from typing import Any

from django.http import Http404
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat import muting, reporting, rooms, talking
from chat.hosts import Host
from games.chat_room import TABLE_HOST
from gorbclub.api import shapes
from gorbclub.api.doors import Door, Listing
from gorbclub.api.shapes import Shape, flag, whole
from tournaments.chat_room import TOURNAMENT_HOST


class ChatLine(Shape):
    id = whole()
    player = whole()
    name = shapes.text()
    bot = flag()
    text = shapes.text()
    spectator = flag("Those in play do not hear it.")
    reported = flag("By you.")


class Muted(Shape):
    player = whole()
    name = shapes.text()


class Chat(Shape):
    lines = ChatLine(many=True, help_text="The latest that you may hear, the oldest first.")
    you = whole("Your player's id.", null=True)
    playing = flag("You are in play here, and so hear no spectators.")
    hushed = flag("It is shut to you while tables play the same deals.")
    may_write = flag()
    muted = Muted(many=True)
    max_length = whole()


class Saying(Shape):
    # As on the socket: tidying a line takes the time of the thread that commits moves.
    text = shapes.text(allow_blank=True, max_length=4096)
    id = shapes.command_id(required=False)


class RoomBase(Door):
    is_play = True
    host: Any = None

    @property
    def subject(self) -> int:
        subject: int | None = self.host.find(str(self.kwargs.get("code", self.kwargs.get("pk"))))
        if subject is None:
            raise Http404
        return subject

    def heard(self, subject: int) -> Response:
        viewer = self.viewer_id
        muted = muting.muted_by([viewer] if viewer else [])[viewer]
        talk = rooms.transcript(self.host, subject)
        return Response(rooms.view_of(self.host, talk, viewer, muted))


class RoomDoor(RoomBase):
    @extend_schema(responses=Chat)
    def get(self, request: Request, **address: Any) -> Response:
        """Its chat, as you may hear it."""
        return self.heard(self.subject)

    @extend_schema(request=Saying, responses=Chat)
    def post(self, request: Request, **address: Any) -> Response:
        """Say something in its chat."""
        subject, said = self.subject, self.read(Saying)
        command_id = said.get("id") or uuid.uuid4().hex
        self.do(talking.say, self.host, subject, self.viewer_id, command_id, said["text"])
        return self.heard(subject)


class ReportDoor(RoomBase):
    @extend_schema(request=None, responses=Chat)
    def post(self, request: Request, line: int, **address: Any) -> Response:
        """Report a message to the organizers."""
        subject = self.subject
        self.do(reporting.report, self.host, subject, self.viewer_id, line)
        return self.heard(subject)


class Muting(Shape):
    player = shapes.an_id()


class MutesDoor(Listing):
    is_own = is_play = True

    @extend_schema(responses=Muted(many=True))
    def get(self, request: Request) -> Response:
        """Those whom you do not hear, in any chat."""
        return self.page_of(muting.muted_by([self.member.player_id])[self.viewer_id], Muted)

    @extend_schema(request=Muting, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mute a member. They are not told."""
        self.do(muting.mute, self.viewer_id, self.read(Muting)["player"])
        return Response(status=204)


class MuteDoor(Door):
    is_play = True

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player: int) -> Response:
        """Hear a member again."""
        self.do(muting.unmute, self.viewer_id, player)
        return Response(status=204)


def _room(under: str, host: Host) -> list[URLPattern]:
    return [
        path(f"{under}/chat/", RoomDoor.as_view(host=host)),
        path(f"{under}/chat/<int:line>/report/", ReportDoor.as_view(host=host)),
    ]


urlpatterns = [
    *_room("tables/<slug:code>", TABLE_HOST),
    *_room("tournaments/<int:pk>", TOURNAMENT_HOST),
    path("me/mutes/", MutesDoor.as_view()),
    path("me/mutes/<int:player>/", MuteDoor.as_view()),
]
