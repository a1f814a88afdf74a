"""Viewing a table, and starting a practice game."""

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.fields import IntegerField
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from core.api.fields import ChoiceField
from core.api.serializers import Serializer
from core.db import writer
from games.api.serializers import TableViewSerializer
from games.engine import attendance
from games.engine.live import LiveTable
from games.engine.table_view import view_for
from games.house_bots import LEVELS
from games.lifecycle import practice
from games.lifecycle.casual import own_chips
from games.models import Table


def table_id(code: str) -> int:
    """Find a table by its code, or raise Http404. Whoever has the code may see an unlisted one."""
    return get_object_or_404(Table.objects.only("pk"), code=code).pk


class TableBaseView(ApiView):
    def table_response(self, pk: int) -> Response:
        """The view that the table's socket would send to the caller, with a heartbeat's fields."""
        live, viewer = LiveTable.read(pk), self.viewer_id
        # Any site can make a browser send a GET with its cookie, so that does not count as a visit.
        is_a_visit = self.request.auth or self.request.method not in SAFE_METHODS
        if viewer and is_a_visit and attendance.note_visit(live, viewer):
            writer.write_in_queue(attendance.mark_arrived.later(pk, viewer))
            live = LiveTable.read(pk)
        audience = attendance.audiences([pk])[pk]._asdict()
        return Response({"code": live.table.code, **view_for(live, viewer), **audience})

    def created_response(self, code: str) -> Response:
        response = self.table_response(table_id(code))
        response.status_code, response["Location"] = 201, reverse("api-table", args=[code])
        return response


class NewPracticeSerializer(Serializer):
    """A field that is left out is the same as in your last practice game."""

    level = ChoiceField(LEVELS, required=False)
    bots = IntegerField(
        min_value=1, max_value=practice.MAX_OPPONENTS, required=False, source="number"
    )
    speed = ChoiceField(Table.Speed.values, required=False)


class PracticeView(TableBaseView):
    @extend_schema(request=NewPracticeSerializer, responses={201: TableViewSerializer})
    def post(self, request: Request) -> Response:
        """Start a practice game against bots, in place of any that you left unfinished.

        It needs a member. A guest is only a browser's session, so guests practise on the site.
        """
        player = self.member.player
        opponents = practice.last_opponents(player.pk)._replace(
            **self.validated_body(NewPracticeSerializer)
        )
        club = self.club

        def start() -> str:
            practice.check_may_start(club, player.pk, opponents.level)
            return practice.start(player, opponents).code

        return self.created_response(self.write_returning(start))


class TableView(TableBaseView):
    @extend_schema(responses=TableViewSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The table as you may see it.

        A seated player's request with a token also says that they are at the table.
        """
        return self.table_response(table_id(code))


class OwnChipsSerializer(Serializer):
    wallet = IntegerField(help_text="The chips in your wallet, which a top-up can draw on.")
    net = IntegerField(
        allow_null=True, help_text="Won or lost over your stays that have ended. Null if none has."
    )
    bots_net = IntegerField(allow_null=True, help_text="The same for the bots that you paid for.")


class OwnChipsView(ApiView):
    reads_require_member = True

    @extend_schema(responses=OwnChipsSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Your wallet, and what this casual table has won or cost you."""
        return Response(own_chips(table_id(code), self.member.player)._asdict())
