"""The rating list."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ListView
from core.api.fields import flag, real, whole
from core.api.serializers import PlayerSerializer, Serializer
from tournaments.models import Rating


class RatingSerializer(Serializer):
    rating = whole(source="number")
    deviation = real(source="sigma")
    provisional = flag(source="is_provisional")
    tables_played = whole("Those that were rated.", source="tables")


class RatingRowSerializer(RatingSerializer):
    place = whole()
    player = PlayerSerializer()


class RatingsView(ListView):
    @extend_schema(responses=RatingRowSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The rating list, the highest first."""
        ratings = Rating.objects.listed().select_related("player")
        return self.page_of(ratings, RatingRowSerializer, self._placed)

    def _placed(self, ratings: list[Rating]) -> list[Rating]:
        paginator: Any = self.paginator
        for place, rating in enumerate(ratings, paginator.page.start_index()):
            vars(rating)["place"] = place
        return ratings


urlpatterns = [path("ratings/", RatingsView.as_view())]
