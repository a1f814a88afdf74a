"""A finished tournament's podium and story."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import PlayerSerializer
from core.api.fields import ChoiceField
from core.api.serializers import Serializer
from tournaments.models import Tournament
from tournaments.pages.public_state import public_state_of
from tournaments.pages.story import Kind, story_of
from tournaments.results.podiums import podium


class MedalistSerializer(Serializer):
    place = IntegerField()
    shared = BooleanField(source="is_shared", help_text="Somebody else has the same place.")
    player = PlayerSerializer()
    prize = IntegerField()


class MomentSerializer(Serializer):
    type = ChoiceField(Kind, source="kind")
    player = PlayerSerializer()
    round = IntegerField(
        allow_null=True,
        help_text="The hand's round, or the round after which a `climb` began. 0 is the seeding.",
    )
    table = CharField(allow_null=True, help_text="The code of the hand's table.")
    hand = IntegerField(allow_null=True, help_text="The hand's number at that table.")
    chips = IntegerField(allow_null=True, help_text="What the hand's winner took from the bank.")
    from_place = IntegerField(allow_null=True, help_text="For a `climb`.")
    to_place = IntegerField(allow_null=True, help_text="For a `climb`.")
    tables_won = IntegerField(allow_null=True, help_text="For a `sweep`, which is all of them.")


class StorySerializer(Serializer):
    podium = MedalistSerializer(many=True, help_text="Everybody in the first three places.")
    moments = MomentSerializer(many=True)
    gorbs = IntegerField(help_text="How many in all. Only the three largest are among the moments.")


class StoryView(ApiView):
    @extend_schema(responses=StorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Who won, and what was notable. Both lists are empty until the tournament has finished."""
        public = public_state_of(get_object_or_404(Tournament, pk=pk))
        found = {"podium": podium(public.tournament), **story_of(public)._asdict()}
        return Response(StorySerializer(found).data)
