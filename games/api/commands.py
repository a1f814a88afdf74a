"""The commands of a table's socket, each as a POST."""

from collections.abc import Callable
from typing import Any

from django.core.validators import RegexValidator
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core import metrics
from core.api.fields import MAX_ID, command_id, one_of, text, whole
from core.api.serializers import Serializer
from games.api.serializers import TableViewSerializer
from games.api.tables import TableBaseView, table_id
from games.engine import attendance
from games.engine.commands import COMMAND_ID, COMMANDS, Command, Field, Sender
from games.lifecycle.casual import Rematch


class MoveMadeSerializer(Serializer):
    version = whole("The table's, just after the move.")


class CommandView(TableBaseView):
    answers: Any = TableViewSerializer

    def obey(self, pk: int, job: Callable[[], Any]) -> Response:
        self.write_returning(job)
        return self.seen(pk)


class MoveView(CommandView):
    answers = MoveMadeSerializer

    def obey(self, pk: int, job: Callable[[], int]) -> Response:
        with metrics.MOVE_SECONDS.time():
            made = self.write_returning(job)
        attendance.note_request(pk, self.member.player_id)
        return Response({"version": made})


class RematchView(CommandView):
    answers = {201: TableViewSerializer}

    def obey(self, pk: int, job: Callable[[], Rematch]) -> Response:
        return self.opened(self.write_returning(lambda: job().table.code))


def _serializer_field(field: Field) -> Any:
    optional: dict[str, Any] = {"null": True, "default": None} if field.is_optional else {}
    if field is COMMAND_ID:
        return command_id()
    if isinstance(choices := field.choices, range):
        most = choices[-1] if choices[-1] < MAX_ID else None
        return whole(field.about, min_value=choices[0], max_value=most, **optional)
    if choices:
        return one_of(choices, field.about, **optional)
    return text(field.about, validators=[RegexValidator(field.pattern)], **optional)


def _route(name: str, command: Command) -> URLPattern:
    base: Any = {"move": MoveView, "rematch": RematchView}.get(name, CommandView)
    fields = {each: _serializer_field(field) for each, field in command.fields.items()}
    body = type(f"{command.body}Serializer", (Serializer,), fields) if fields else None

    class View(base):  # type: ignore[misc]
        about = command.about

        @extend_schema(request=body, responses=base.answers)
        def post(self, request: Request, code: str) -> Any:
            pk, sent = table_id(code), self.validated(body) if body else {}
            sender = Sender(self.viewer_id, by_token=request.auth is not None)
            return self.obey(pk, command.job(pk, sender, **sent))

    view: Callable[..., Response] = View.as_view()
    return path(f"tables/<slug:code>/{name.replace('_', '-')}/", view)


urlpatterns = [_route(name, command) for name, command in COMMANDS.items()]
