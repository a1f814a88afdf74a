"""A POST route for each command in `games.engine.commands`, which the socket takes too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from django.core.validators import RegexValidator
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.fields import CharField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.idempotency import IdempotentRequest
from core import metrics
from core.api.fields import MAX_ID, ChoiceField, CommandIdField
from core.api.serializers import Serializer
from games.api.serializers import TableViewSerializer
from games.api.tables import TableBaseView, table_id
from games.engine import attendance
from games.engine.changes import Step
from games.engine.commands import COMMAND_ID, COMMANDS, Command, Field, Sender
from games.lifecycle.casual import Rematch

T = TypeVar("T")


class MoveMadeSerializer(Serializer):
    version = IntegerField(help_text="The table's version just after the move.")


class CommandView(TableBaseView):
    responses: Any = TableViewSerializer

    def as_job(self, work: Callable[[], T], keyed: IdempotentRequest | None) -> Callable[[], T]:
        """A `Step` stays a `Step`, with the key checked inside it, so that it can join a batch."""
        if not isinstance(work, Step):
            return super().as_job(work, keyed)
        if not keyed:
            return work
        return replace(work, change=lambda live: keyed.once(partial(work.change, live)))

    def run_command(self, pk: int, job: Callable[[], Any]) -> Response:
        self.write_returning(job)
        return self.table_response(pk)


class MoveView(CommandView):
    responses = MoveMadeSerializer

    def run_command(self, pk: int, job: Callable[[], int]) -> Response:
        with metrics.MOVE_SECONDS.time():
            version = self.write_returning(job)
        attendance.note_request(pk, self.member.player_id)
        return Response({"version": version})


class RematchView(CommandView):
    responses = {201: TableViewSerializer}

    def run_command(self, pk: int, job: Callable[[], Rematch]) -> Response:
        return self.created_response(self.write_returning(lambda: job().table.code))


def _serializer_field(field: Field) -> Any:
    optional: dict[str, Any] = {"allow_null": True, "default": None} if field.is_optional else {}
    if field is COMMAND_ID:
        return CommandIdField()
    if isinstance(choices := field.choices, range):
        max_value: Any = choices[-1] if choices[-1] < MAX_ID else None
        return IntegerField(
            min_value=choices[0], max_value=max_value, help_text=field.about, **optional
        )
    if choices:
        return ChoiceField(choices, help_text=field.about, **optional)
    return CharField(validators=[RegexValidator(field.pattern)], help_text=field.about, **optional)


def _route(name: str, command: Command) -> URLPattern:
    base: Any = {"move": MoveView, "rematch": RematchView}.get(name, CommandView)
    fields = {each: _serializer_field(field) for each, field in command.fields.items()}
    body = type(f"{command.body}Serializer", (Serializer,), fields) if fields else None

    class View(base):  # type: ignore[misc]
        __doc__ = command.about

        @extend_schema(request=body, responses=base.responses)
        def post(self, request: Request, code: str) -> Any:
            pk, sent = table_id(code), self.validated_body(body) if body else {}
            sender = Sender(self.viewer_id, by_token=request.auth is not None)
            return self.run_command(pk, command.job(pk, sender, **sent))

    view: Callable[..., Response] = View.as_view()
    return path(f"tables/<slug:code>/{name.replace('_', '-')}/", view)


urlpatterns = [_route(name, command) for name, command in COMMANDS.items()]
