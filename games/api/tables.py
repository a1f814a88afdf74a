"""Finding, opening and looking at tables."""

from typing import Any

from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from accounts.models import MAX_CHIPS
from accounts.visitors import club_of
from core.api.fields import flag, moment, one_of, text, whole
from core.api.filters import BooleanFilter, IdFilter
from core.api.serializers import PlayerSerializer, Serializer
from core.db import writer
from games.api.serializers import TableViewSerializer
from games.engine import attendance
from games.engine.live import LiveTable
from games.engine.table_view import view_for
from games.forms import CASUAL_DEFAULTS, LENGTHS, PACES, CasualTableForm
from games.house_bots import LEVELS
from games.lifecycle import casual, practice
from games.lifecycle.casual import own_chips
from games.models import Seat, Table
from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS

LISTED_KINDS = (Table.Kind.CASUAL, Table.Kind.MATCH)


def table_id(code: str) -> int:
    """The code is the key to an unlisted table, as its link is."""
    return get_object_or_404(Table.objects.only("pk"), code=code).pk


class TableBaseView(ApiView):
    def seen(self, pk: int) -> Response:
        """What the table's socket would send to the caller, and its heartbeat."""
        live, viewer = LiveTable.read(pk), self.viewer_id
        # Any site can make a browser send a GET with its cookie, so that proves nothing.
        is_at_the_screen = self.request.auth or self.request.method not in SAFE_METHODS
        if viewer and is_at_the_screen and attendance.note_visit(live, viewer):
            writer.write_in_queue(attendance.mark_arrived.later(pk, viewer))
            live = LiveTable.read(pk)
        audience = attendance.audiences([pk])[pk]._asdict()
        return Response({"code": live.table.code, **view_for(live, viewer), **audience})

    def opened(self, code: str) -> Response:
        response = self.seen(table_id(code))
        response.status_code, response["Location"] = 201, reverse("api-table", args=[code])
        return response


class ListedSeatSerializer(Serializer):
    chair = whole()
    player = PlayerSerializer()


class ListedTableSerializer(Serializer):
    code = text()
    kind = one_of(LISTED_KINDS, "A `match` is a tournament's.")
    tournament_id = whole(null=True)
    opened_at = moment()
    chairs = whole()
    ante = whole()
    buy_in = whole()
    rotations = whole(null=True)
    turn_seconds = whole()
    time_bank_seconds = whole()
    seats = ListedSeatSerializer(many=True, source="seated")


class TableFilter(filters.FilterSet):  # type: ignore[misc]
    kind = filters.ChoiceFilter(choices=[(kind.value, kind.value) for kind in LISTED_KINDS])
    tournament_id = IdFilter()
    has_room = BooleanFilter(method="roomy", help_text="Casual, with a free chair.")

    def roomy(self, tables: QuerySet[Table], _field: str, wanted: bool) -> QuerySet[Table]:
        counted = tables.alias(taken=Count("seats", filter=Q(seats__left_at=None)))
        has_room = Q(kind=Table.Kind.CASUAL, taken__lt=F("chairs"))
        return counted.filter(has_room if wanted else ~has_room)


class NewTableSerializer(Serializer):
    chairs = whole(min_value=MIN_PLAYERS, max_value=MAX_PLAYERS, default=CASUAL_DEFAULTS["chairs"])
    ante = whole(min_value=1, max_value=MAX_CHIPS, default=CASUAL_DEFAULTS["ante"])
    buy_in = whole(
        "At least five antes.", min_value=1, max_value=MAX_CHIPS, default=CASUAL_DEFAULTS["buy_in"]
    )
    pace = one_of(PACES, "8, 15 or 45 seconds a turn.", default=CASUAL_DEFAULTS["pace"])
    rotations = one_of(LENGTHS, "Null plays until everybody leaves.", null=True, default=None)
    listed = flag("False keeps it out of every list.", default=True)


class TablesView(ListView, TableBaseView):
    queryset = Table.objects.annotate(tournament_id=F("match__round__tournament"))
    filterset_class = TableFilter

    @extend_schema(responses=ListedTableSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The public tables that are open, the newest first."""
        seated = Seat.objects.filter(left_at=None).select_related("player").order_by("chair")
        tables = self.get_queryset().filter(kind__in=LISTED_KINDS, is_listed=True, closed_at=None)
        full = tables.prefetch_related(Prefetch("seats", seated, to_attr="seated"))
        return self.page_of(full.order_by("-pk"), ListedTableSerializer)

    @extend_schema(request=NewTableSerializer, responses={201: TableViewSerializer})
    def post(self, request: Request) -> Response:
        """Open a casual table and buy in at its first chair."""
        terms, host = self.validated(NewTableSerializer), self.member.player
        form = CasualTableForm(terms | {"by_link": not terms["listed"]})
        if not form.is_valid():
            faults: Any = {name: list(errors) for name, errors in form.errors.items()}
            raise ValidationError(faults)
        return self.opened(
            self.write_returning(lambda: casual.open_casual(form.table(), host).code)
        )


class NewPracticeSerializer(Serializer):
    """What is left out is as in your last practice game."""

    level = one_of(LEVELS, required=False)
    bots = whole(min_value=1, max_value=practice.MAX_OPPONENTS, required=False, source="number")


class PracticeView(TableBaseView):
    @extend_schema(request=NewPracticeSerializer, responses={201: TableViewSerializer})
    def post(self, request: Request) -> Response:
        """Start a practice game against bots, in place of any that you left unfinished."""
        player = self.member.player
        rivals = practice.last_opponents(player.pk)._replace(
            **self.validated(NewPracticeSerializer)
        )
        club = club_of(request._request)

        def start() -> str:
            practice.check_may_start(club, player.pk, rivals.level)
            return practice.start(player, rivals).code

        return self.opened(self.write_returning(start))


class TableView(TableBaseView):
    @extend_schema(responses=TableViewSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The table as you may see it.

        A seated player's request with a token also says that they are at the table.
        """
        return self.seen(table_id(code))


class OwnChipsSerializer(Serializer):
    wallet = whole("What a top-up can draw on.")
    net = whole("Won or lost over your stays that have ended. Null if none has.", null=True)
    bots_net = whole("The same for the bots that you paid for.", null=True)


class OwnChipsView(ApiView):
    reads_need_a_member = True

    @extend_schema(responses=OwnChipsSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Your wallet, and what this casual table has won or cost you."""
        return Response(own_chips(table_id(code), self.member.player)._asdict())


urlpatterns = [
    path("tables/", TablesView.as_view()),
    path("practice/", PracticeView.as_view()),
    path("tables/<slug:code>/", TableView.as_view(), name="api-table"),
    path("tables/<slug:code>/my-chips/", OwnChipsView.as_view(), name="api-own-chips"),
]
