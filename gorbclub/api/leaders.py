"""Ratings and seasons."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Player
from gorbclub.api.doors import Door, Listing
from gorbclub.api.shapes import PlayerName, Shape, flag, moment, real, text, whole
from tournaments.formats.season import Row
from tournaments.models import Rating, Season
from tournaments.seasons.tables import current_season, table_of


class Skill(Shape):
    rating = whole(source="number")
    deviation = real(source="sigma")
    provisional = flag(source="is_provisional")
    tables = whole("Rated tables played.")


class RatingRow(Skill):
    place = whole()
    player = PlayerName()


class RatingsDoor(Listing):
    @extend_schema(responses=RatingRow(many=True))
    def get(self, request: Request) -> Response:
        """The rating list, the highest first."""
        ratings = Rating.objects.listed().select_related("player")
        return self.page_of(ratings, RatingRow, self._placed)

    def _placed(self, ratings: list[Rating]) -> list[Rating]:
        paginator: Any = self.paginator
        for place, rating in enumerate(ratings, paginator.page.start_index()):
            vars(rating)["place"] = place
        return ratings


class SeasonFacts(Shape):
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


class SeasonsDoor(Listing):
    @extend_schema(responses=SeasonFacts(many=True))
    def get(self, request: Request) -> Response:
        """The seasons, the latest first."""
        return self.page_of(Season.objects.all(), SeasonFacts, _marked)


class SeasonDoor(Door):
    @extend_schema(responses=SeasonFacts)
    def get(self, request: Request, pk: int) -> Response:
        """One season."""
        return Response(SeasonFacts(_marked([get_object_or_404(Season, pk=pk)])[0]).data)


class SeasonFinish(Shape):
    tournament = whole()
    place = whole()
    field = whole("How many people took part.")
    points = real(source="share")
    counted = flag(source="is_counted")


class SeasonRow(Shape):
    place = whole()
    shared = flag(source="is_shared")
    player = PlayerName()
    points = real()
    finishes = SeasonFinish(many=True)


class SeasonTableDoor(Listing):
    @extend_schema(responses=SeasonRow(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A season's table, best first."""
        return self.page_of(table_of(get_object_or_404(Season, pk=pk)), SeasonRow, _named)


def _named(rows: list[Row]) -> list[dict[str, Any]]:
    players = Player.objects.in_bulk([row.player for row in rows])
    return [vars(row) | {"player": players[row.player]} for row in rows]


urlpatterns = [
    path("ratings/", RatingsDoor.as_view()),
    path("seasons/", SeasonsDoor.as_view()),
    path("seasons/<int:pk>/", SeasonDoor.as_view()),
    path("seasons/<int:pk>/standings/", SeasonTableDoor.as_view()),
]
