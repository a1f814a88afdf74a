"""The chat of a table or a tournament, and whom the caller has muted."""

import uuid
from typing import Any

from django.http import Http404
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from chat import messages, moderation, mutes, rooms
from chat.policies import RoomPolicy
from core.api import fields
from core.api.fields import an_id, flag, whole
from core.api.serializers import Serializer
from games.chat_room import TABLE_ROOM_POLICY
from tournaments.chat_room import TOURNAMENT_ROOM_POLICY


class ChatLineSerializer(Serializer):
    id = whole()
    player_id = whole()
    name = fields.text()
    bot = flag()
    text = fields.text()
    spectator = flag("Those in play do not hear it.")
    reported = flag("By you.")
    withheld = flag("Somebody is in play, and cannot see it yet.")


class MuteSerializer(Serializer):
    player_id = whole()
    name = fields.text()


class ChatSerializer(Serializer):
    lines = ChatLineSerializer(
        many=True, help_text="The latest that you may hear, the oldest first."
    )
    player_id = whole("Your own.", null=True)
    playing = flag("You are in play here, and so hear no spectators.")
    hushed = flag("It is shut to you while tables play the same deals.")
    may_write = flag()
    muted = MuteSerializer(many=True)
    max_length = whole()


class NewLineSerializer(Serializer):
    # As on the socket: tidying a line takes the time of the thread that commits moves.
    text = fields.text(allow_blank=True, max_length=4096)
    id = fields.command_id(required=False)


class ChatBaseView(ApiView):
    policy: Any = None

    @property
    def subject(self) -> int:
        subject: int | None = self.policy.find(str(self.kwargs.get("code", self.kwargs.get("pk"))))
        if subject is None:
            raise Http404
        return subject

    def heard(self, subject: int) -> Response:
        viewer = self.viewer_id
        muted = mutes.muted_by([viewer] if viewer else [])[viewer]
        talk = rooms.transcript(self.policy, subject)
        return Response(rooms.view_of(self.policy, talk, viewer, muted))


class ChatView(ChatBaseView):
    @extend_schema(responses=ChatSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        """Its chat, as you may hear it."""
        return self.heard(self.subject)

    @extend_schema(request=NewLineSerializer, responses=ChatSerializer)
    def post(self, request: Request, **address: Any) -> Response:
        """Say something in its chat."""
        subject, said = self.subject, self.validated(NewLineSerializer)
        command_id = said.get("id") or uuid.uuid4().hex
        self.write(messages.say, self.policy, subject, self.viewer_id, command_id, said["text"])
        return self.heard(subject)


class ReportView(ChatBaseView):
    @extend_schema(request=None, responses=ChatSerializer)
    def post(self, request: Request, line_id: int, **address: Any) -> Response:
        """Report a message to the organizers."""
        subject = self.subject
        self.write(moderation.report, self.policy, subject, self.viewer_id, line_id)
        return self.heard(subject)


class NewMuteSerializer(Serializer):
    player_id = an_id()


class MutesView(ListView):
    reads_need_a_member = True

    @extend_schema(responses=MuteSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Those whom you do not hear, in any chat."""
        return self.page_of(mutes.muted_by([self.member.player_id])[self.viewer_id], MuteSerializer)

    @extend_schema(request=NewMuteSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mute a member. They are not told."""
        self.write(mutes.mute, self.viewer_id, self.validated(NewMuteSerializer)["player_id"])
        return Response(status=204)


class MuteView(ApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Hear a member again."""
        self.write(mutes.unmute, self.viewer_id, player_id)
        return Response(status=204)


def _room(under: str, policy: RoomPolicy) -> list[URLPattern]:
    return [
        path(f"{under}/chat/", ChatView.as_view(policy=policy)),
        path(f"{under}/chat/<int:line_id>/report/", ReportView.as_view(policy=policy)),
    ]


urlpatterns = [
    *_room("tables/<slug:code>", TABLE_ROOM_POLICY),
    *_room("tournaments/<int:pk>", TOURNAMENT_ROOM_POLICY),
    path("me/mutes/", MutesView.as_view()),
    path("me/mutes/<int:player_id>/", MuteView.as_view()),
]
