"""What is at stake at a tournament's table."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.fields import IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import PlayerSerializer
from core.api.fields import ChoiceField
from core.api.serializers import Serializer
from games.models import Table
from tournaments.pages.stakes import Fate, stakes_at


class StakeSerializer(Serializer):
    player = PlayerSerializer()
    table_place = IntegerField(allow_null=True, help_text="As it stands. Null in duplicate.")
    place = IntegerField(
        allow_null=True,
        help_text="In the standings now. Null before the first result, and in a bracket.",
    )
    projected_place = IntegerField(
        allow_null=True,
        help_text="If every table ended as it stands. Null in duplicate, and in a bracket.",
    )
    fate = ChoiceField(
        Fate.values, allow_null=True, help_text="In a bracket, if the table ended as it stands."
    )


class StakesSerializer(Serializer):
    players = StakeSerializer(many=True, help_text="Empty once the table has a result.")


class StakesView(ApiView):
    @extend_schema(responses=StakesSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Where the players at a tournament's table stand, and where they would end up."""
        table = get_object_or_404(Table, code=code, kind=Table.Kind.MATCH)
        return Response(StakesSerializer({"players": stakes_at(table)}).data)
