"""The rating list."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, FloatField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ListView
from accounts.api.serializers import PlayerSerializer
from core.api.serializers import Serializer
from tournaments.models import Rating


class RatingSerializer(Serializer):
    rating = IntegerField(source="number")
    deviation = FloatField(source="sigma")
    provisional = BooleanField(source="is_provisional")
    tables_played = IntegerField(source="tables", help_text="The number of rated tables.")


class RatingRowSerializer(RatingSerializer):
    place = IntegerField()
    player = PlayerSerializer()


class RatingsView(ListView):
    @extend_schema(responses=RatingRowSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The rating list, the highest first."""
        ratings = Rating.objects.listed().select_related("player")
        return self.paginated_response(ratings, RatingRowSerializer, self._with_places)

    def _with_places(self, ratings: list[Rating]) -> list[Rating]:
        paginator: Any = self.paginator
        for place, rating in enumerate(ratings, paginator.page.start_index()):
            vars(rating)["place"] = place
        return ratings
