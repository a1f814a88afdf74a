"""The REST API for chat rooms and mutes. An app that has rooms mounts them with `room_urls`."""

import uuid
from typing import Any

from django.http import Http404
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField, CharField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from chat import messages, moderation, mutes, rooms
from chat.models import Line
from chat.policies import RoomPolicy
from core.api.fields import ChoiceField, CommandIdField, IdField
from core.api.serializers import Serializer


class ChatLineSerializer(Serializer):
    id = IntegerField()
    player_id = IntegerField()
    name = CharField()
    bot = BooleanField()
    text = CharField()
    reaction = ChoiceField(
        Line.Reaction, allow_null=True, help_text="A quick reaction. Its `text` is in English."
    )
    spectator = BooleanField(help_text="A spectator wrote it, so those in play do not see it.")
    reported = BooleanField(help_text="You have reported it.")
    withheld = BooleanField(help_text="It is hidden from somebody who is still in play.")


class MuteSerializer(Serializer):
    player_id = IntegerField()
    name = CharField()


class ChatSerializer(Serializer):
    lines = ChatLineSerializer(
        many=True, help_text="The latest messages that you may see, the oldest first."
    )
    player_id = IntegerField(allow_null=True, help_text="Your own id. Null for a visitor.")
    playing = BooleanField(help_text="You are in play here, so you see no spectators' messages.")
    hushed = BooleanField(help_text="The chat is closed to you while tables play the same deals.")
    may_write = BooleanField()
    muted = MuteSerializer(many=True)
    max_length = IntegerField()


class NewLineSerializer(Serializer):
    # Bounded as on the socket, since the text is cleaned on the thread that commits moves.
    text = CharField(allow_blank=True, max_length=4096, required=False)
    reaction = ChoiceField(Line.Reaction, required=False, help_text="Send this in place of `text`.")
    id = CommandIdField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("reaction" in attrs):
            raise ValidationError({"text": _("Send either a text or a reaction.")})
        return attrs


class ChatBaseView(ApiView):
    policy: Any = None
    """The `RoomPolicy`, given to `as_view`."""

    @property
    def subject(self) -> int:
        """The id of the table or tournament in the path."""
        subject: int | None = self.policy.find(str(self.kwargs.get("code", self.kwargs.get("pk"))))
        if subject is None:
            raise Http404
        return subject

    def chat_response(self, subject: int) -> Response:
        viewer = self.viewer_id
        muted = mutes.muted_by([viewer] if viewer else [])[viewer]
        transcript = rooms.transcript(self.policy, subject)
        return Response(rooms.view_of(self.policy, transcript, viewer, muted))


class ChatView(ChatBaseView):
    @extend_schema(responses=ChatSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """The chat, as you may see it."""
        return self.chat_response(self.subject)

    @extend_schema(request=NewLineSerializer, responses=ChatSerializer)
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Send a message or a quick reaction to the chat."""
        subject, body = self.subject, self.validated_body(NewLineSerializer)
        command_id = body.get("id") or uuid.uuid4().hex
        said = Line.Reaction(body["reaction"]) if "reaction" in body else body["text"]
        self.write(messages.say, self.policy, subject, self.viewer_id, command_id, said)
        return self.chat_response(subject)


class MembersChatView(ChatView):
    reads_require_member = True


class ReportView(ChatBaseView):
    @extend_schema(request=None, responses=ChatSerializer)
    def post(self, request: Request, line_id: int, **kwargs: Any) -> Response:
        """Report a message to the organizers."""
        subject = self.subject
        self.write(moderation.report, self.policy, subject, self.viewer_id, line_id)
        return self.chat_response(subject)


class NewMuteSerializer(Serializer):
    player_id = IdField()


class MutesView(ListView):
    reads_require_member = True

    @extend_schema(responses=MuteSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The members whom you have muted, in every chat."""
        return self.paginated_response(
            mutes.muted_by([self.member.player_id])[self.viewer_id], MuteSerializer
        )

    @extend_schema(request=NewMuteSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mute a member. They are not told."""
        self.write(mutes.mute, self.viewer_id, self.validated_body(NewMuteSerializer)["player_id"])
        return Response(status=204)


class MuteView(ApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Unmute a member."""
        self.write(mutes.unmute, self.viewer_id, player_id)
        return Response(status=204)


def room_urls(policy: RoomPolicy, members_only: bool = False) -> list[URLPattern]:
    """The routes of one kind of room. Include them under a path that captures `code` or `pk`."""
    view = MembersChatView if members_only else ChatView
    return [
        path("", view.as_view(policy=policy)),
        path("<int:line_id>/report/", ReportView.as_view(policy=policy)),
    ]


urlpatterns = [
    path("me/mutes/", MutesView.as_view()),
    path("me/mutes/<int:player_id>/", MuteView.as_view()),
]
