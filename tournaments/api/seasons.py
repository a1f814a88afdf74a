"""Seasons and their tables."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from accounts.models import Player
from core.api.fields import flag, moment, real, text, whole
from core.api.serializers import PlayerSerializer, Serializer
from tournaments.formats.season import Row
from tournaments.models import Season
from tournaments.seasons.leaderboards import current_season, leaderboard_of


class SeasonSerializer(Serializer):
    id = whole()
    name = text()
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    best_of = whole("How many of a player's results count, if not all.", null=True)
    closed_at = moment(null=True)
    current = flag("It is the one that the site shows first.")


def _marked(seasons: list[Season]) -> list[dict[str, Any]]:
    current = current_season()
    return [vars(season) | {"current": season == current} for season in seasons]


class SeasonsView(ListView):
    @extend_schema(responses=SeasonSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The seasons, the latest first."""
        return self.page_of(Season.objects.all(), SeasonSerializer, _marked)


class SeasonView(ApiView):
    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One season."""
        return Response(SeasonSerializer(_marked([get_object_or_404(Season, pk=pk)])[0]).data)


class SeasonFinishSerializer(Serializer):
    tournament_id = whole(source="tournament")
    place = whole()
    people = whole("How many took part, leaving out bots.", source="field")
    points = real(source="share")
    counted = flag(source="is_counted")


class SeasonRowSerializer(Serializer):
    place = whole()
    shared = flag(source="is_shared")
    player = PlayerSerializer()
    points = real()
    finishes = SeasonFinishSerializer(many=True)


class SeasonStandingsView(ListView):
    @extend_schema(responses=SeasonRowSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A season's table, best first."""
        return self.page_of(
            leaderboard_of(get_object_or_404(Season, pk=pk)), SeasonRowSerializer, _named
        )


def _named(rows: list[Row]) -> list[dict[str, Any]]:
    players = Player.objects.in_bulk([row.player for row in rows])
    return [vars(row) | {"player": players[row.player]} for row in rows]


urlpatterns = [
    path("seasons/", SeasonsView.as_view()),
    path("seasons/<int:pk>/", SeasonView.as_view()),
    path("seasons/<int:pk>/standings/", SeasonStandingsView.as_view()),
]
