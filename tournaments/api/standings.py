"""A tournament's standings, and the rulings that bear on them."""

from dataclasses import replace
from typing import Any, cast

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from core.api.fields import an_id, flag, moment, one_of, real, text, whole
from core.api.pagination import PAGE_HEADERS, PageQuerySerializer, Pagination
from core.api.serializers import PlayerSerializer, Serializer
from tournaments.formats.ranking import Criterion
from tournaments.models import Ruling, Tournament
from tournaments.pages.public_state import public_state_of
from tournaments.rulings import descriptions


class ScoreSerializer(Serializer):
    round = whole()
    points = real(null=True)
    place = whole()
    absent = flag()
    net = whole("Chips won, or lost if negative.", source="chips")
    table = text("Its code.", null=True)


class AdjustmentSerializer(Serializer):
    kind = one_of(Ruling.Kind)
    points = real()
    reason = text()


class TieBreaksSerializer(Serializer):
    opponents = real()
    net = whole("Net chips. In duplicate, less the mean of all who held the same cards.")
    hands_won = whole("In duplicate they decide nothing.")


class StandingSerializer(Serializer):
    place = whole("For those still in a bracket it is only an order, and says nothing of the end.")
    player = text("The name.", source="entry.player.name")
    player_id = whole(source="entry.player_id")
    bot = flag(source="entry.player.is_labelled_bot")
    points = real("Null in a knockout.", null=True)
    tie_breaks = TieBreaksSerializer(source="merits")
    ahead_on = one_of(Criterion, "What puts them above the next player.", null=True)
    rounds = ScoreSerializer(source="scores", many=True)
    rulings = AdjustmentSerializer(many=True)
    retired_at = moment(null=True, source="entry.retired_at")
    away = flag(source="entry.is_away")
    prize = whole(source="entry.prize")


class StandingsQuerySerializer(PageQuerySerializer):
    player_id = an_id("Only this player's row.", required=False)


class StandingsView(ApiView):
    @extend_schema(
        parameters=[StandingsQuerySerializer, *PAGE_HEADERS],
        responses=StandingSerializer(many=True),
    )
    def get(self, request: Request, pk: int) -> Response:
        """The standings, best first. Until the first result they are in seed order.

        Always a plain list: of everybody, unless `page`, `page_size` or `player_id` narrows it.
        """
        asked = StandingsQuerySerializer.in_query(request)
        public = public_state_of(get_object_or_404(Tournament, pk=pk))
        rows = public.standings
        if not public.has_places:  # or the places would tell the lot, which the page does not
            rows = [replace(row, place=at, ahead_on=None) for at, row in enumerate(rows, start=1)]
        if "player_id" in asked:
            rows = [row for row in rows if row.entry.player_id == asked["player_id"]]
        headers = {"X-Total-Count": str(len(rows))}
        if asked.keys() & PageQuerySerializer().fields.keys():
            pages = Pagination()
            rows = pages.paginate_queryset(cast(Any, rows), request) or []
            if following := pages.get_next_link():
                headers["Link"] = f'<{following}>; rel="next"'
        return Response(StandingSerializer(rows, many=True).data, headers=headers)


class RulingSerializer(Serializer):
    id = whole(source="ruling.pk")
    at = moment(source="ruling.at")
    kind = one_of(Ruling.Kind, source="ruling.kind")
    title = text()
    player = PlayerSerializer(allow_null=True)
    points = real(source="ruling.points")
    places_text = text("The places that a corrected result gives, in words.", source="places")
    reason = text(source="ruling.reason")
    reverses_id = whole(null=True, source="ruling.reverses_id")
    in_force = flag(source="is_in_force")
    own_table = flag("The organizer played there.", source="ruling.is_own_table")
    own_result = flag("It changed the organizer's place or prize.", source="ruling.is_own_result")


class RulingsView(ListView):
    @extend_schema(responses=RulingSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The organizers' rulings, the earliest first."""
        snapshot = public_state_of(get_object_or_404(Tournament, pk=pk)).snapshot
        return self.page_of(descriptions.describe_all(snapshot), RulingSerializer)


urlpatterns = [
    path("tournaments/<int:pk>/standings/", StandingsView.as_view()),
    path("tournaments/<int:pk>/rulings/", RulingsView.as_view()),
]
