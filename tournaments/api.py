from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import overview
from tournaments.models import Ruling, Tournament
from tournaments.standings import Score, Standing, standings


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    players = serializers.IntegerField()
    prize_shares = serializers.ListField(source="shares", child=serializers.IntegerField())

    class Meta:
        model = Tournament
        fields = [
            "id",
            "name",
            "description",
            "format",
            "status",
            "starts_at",
            "series",
            "start_by_hand",
            "next_round_at",
            "ended_at",
            "players",
            "buy_in",
            "added_prize",
            "prize_table",
            "prize_shares",
            "max_players",
            "check_in_at",
            "late_entry_rounds",
            "round_count",
            "round_number",
            "rounds_planned",
            "playoff_size",
            "advancing",
            "third_place",
            "no_larger",
            "table_size",
            "rotations",
            "ante",
            "stack",
            "break_seconds",
            "time_cap_minutes",
        ]


class ScoreSerializer(serializers.Serializer[Score]):
    round = serializers.IntegerField()
    points = serializers.FloatField(allow_null=True)
    place = serializers.IntegerField()
    absent = serializers.BooleanField()
    chips = serializers.IntegerField()


class RulingSerializer(serializers.Serializer[Ruling]):
    kind = serializers.CharField()
    points = serializers.FloatField()
    reason = serializers.CharField()


class TieBreaksSerializer(serializers.Serializer[Any]):
    opponents = serializers.FloatField()
    chips = serializers.IntegerField()
    hands = serializers.IntegerField()


class StandingSerializer(serializers.Serializer[Standing]):
    place = serializers.IntegerField()
    player = serializers.CharField(source="entry.player.name")
    bot = serializers.BooleanField(source="entry.player.is_house_bot")
    points = serializers.FloatField(allow_null=True)
    tie_breaks = TieBreaksSerializer(source="merits")
    ahead_on = serializers.CharField(allow_null=True)
    rounds = ScoreSerializer(source="scores", many=True)
    rulings = RulingSerializer(many=True)
    withdrawn_at = serializers.DateTimeField(source="entry.withdrawn_at", allow_null=True)
    away = serializers.BooleanField(source="entry.is_away")
    prize = serializers.IntegerField(source="entry.prize")


@extend_schema_view(
    list=extend_schema(description="The club's tournaments, the latest start first."),
    retrieve=extend_schema(description="One tournament."),
)
class TournamentViewSet(viewsets.ReadOnlyModelViewSet[Tournament]):
    queryset = overview.listed().order_by("-starts_at", "-pk")
    serializer_class = TournamentSerializer

    @extend_schema(
        description="Its standings, best first.", responses=StandingSerializer(many=True)
    )
    @action(detail=True, pagination_class=None)
    def standings(self, request: Request, pk: str) -> Response:
        rows = standings(self.get_object())
        return Response([StandingSerializer(row).data for row in rows])
