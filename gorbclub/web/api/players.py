"""Players' profiles."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, DateTimeField, FloatField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from accounts.api.serializers import PlayerSerializer
from accounts.models import Player
from accounts.names import name_key
from core.api.filters import BooleanFilter
from core.api.serializers import Serializer
from core.sockets import presence
from games import current_seats
from games.api import hands
from gorbclub.web import members
from gorbclub.web.profiles.head_to_head import head_to_head
from gorbclub.web.profiles.history import chips_over_time, rating_over_time
from gorbclub.web.profiles.results import (
    finished_entry_ids,
    recent_hands,
    statistics_of,
    with_entrant_counts,
)
from tournaments.api.ratings import RatingSerializer
from tournaments.seasons.leaderboards import rows_of


def players_with_profiles() -> QuerySet[Player]:
    return Player.objects.exclude(kind=Player.Kind.GUEST).filter(merged_into=None)


def profile_owner(pk: int) -> Player:
    """The id of a record that was merged away still finds the person."""
    players = Player.objects.exclude(kind=Player.Kind.GUEST).select_related("member", "rating")
    return get_object_or_404(players, pk=pk).current


class PlayerFilter(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(method="filter_name", help_text="Part of the name, in any case.")
    kind = filters.MultipleChoiceFilter(choices=Player.Kind.choices, distinct=False)
    here = BooleanFilter(
        method="filter_here",
        help_text="They have the member's socket open, as on any page of the site.",
    )

    def filter_name(self, players: QuerySet[Player], _field: str, part: str) -> QuerySet[Player]:
        return players.filter(key__contains=name_key(part))

    def filter_here(self, players: QuerySet[Player], _field: str, wanted: bool) -> QuerySet[Player]:
        here = list(presence.sockets_on(current_seats.MEMBERS_TOPIC))
        return players.filter(pk__in=here) if wanted else players.exclude(pk__in=here)


class PlayersView(ListView):
    queryset = Player.objects.none()
    filterset_class = PlayerFilter

    @extend_schema(responses=PlayerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Everybody who has a profile, by name."""
        return self.paginated_response(
            players_with_profiles().order_by("sort_key", "pk"), PlayerSerializer
        )


class MemberFilter(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(method="filter_name", help_text="Part of the name, in any case.")

    def filter_name(self, players: QuerySet[Player], _field: str, part: str) -> QuerySet[Player]:
        return members.named(players, part)


class ListedMemberSerializer(Serializer):
    player = PlayerSerializer(source="*")
    organizer = BooleanField(source="member.is_organizer")
    rating = RatingSerializer(allow_null=True)
    tournaments = IntegerField()


class MembersView(ListView):
    queryset = Player.objects.none()
    filterset_class = MemberFilter

    @extend_schema(responses=ListedMemberSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The club's people, by name. Visitors get only those who have signed in or played."""
        people = members.listed(for_member=request.user.is_authenticated)
        return self.paginated_response(people, ListedMemberSerializer, members.with_details)


class StatisticsSerializer(Serializer):
    """Practice and games just for fun do not count."""

    hands = IntegerField()
    hands_won = IntegerField()
    gorbs = IntegerField()
    changes = IntegerField(help_text="Changes of trump.")
    changes_won = IntegerField()
    tricks = IntegerField()
    casual_net = IntegerField()
    tournaments = IntegerField()
    tournaments_won = IntegerField()
    second_places = IntegerField()
    third_places = IntegerField()


class SeasonPlaceSerializer(Serializer):
    season_id = IntegerField()
    name = CharField()
    place = IntegerField()
    points = FloatField()


class HeadToHeadScoreSerializer(Serializer):
    won = IntegerField(help_text="How often you did better.")
    lost = IntegerField()
    level = IntegerField(help_text="You shared a place, or neither of you won the hand.")


class HeadToHeadSerializer(Serializer):
    tables = HeadToHeadScoreSerializer(help_text="Tournaments' tables that you shared, by place.")
    past_events = HeadToHeadScoreSerializer(help_text="Imported events, by final place.")
    casual_hands = HeadToHeadScoreSerializer()


class ProfileSerializer(Serializer):
    player = PlayerSerializer()
    organizer = BooleanField()
    joined_at = DateTimeField(allow_null=True)
    statistics = StatisticsSerializer()
    rating = RatingSerializer(allow_null=True)
    seasons = SeasonPlaceSerializer(many=True)
    head_to_head = HeadToHeadSerializer(
        allow_null=True, help_text="Your record against them. Null for a visitor or yourself."
    )


class ProfileView(ApiView):
    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A player's profile."""
        player = profile_owner(pk)
        member = getattr(player, "member", None)
        is_rival = request.user.is_authenticated and self.viewer_id != player.pk
        profile = {
            "head_to_head": head_to_head(self.member.player, player) if is_rival else None,
            "player": player,
            "organizer": bool(member and member.is_organizer),
            "joined_at": member and member.joined_at,
            "statistics": statistics_of(player),
            "rating": getattr(player, "rating", None),
            "seasons": [
                {"season_id": each.pk, "name": each.name, "place": row.place, "points": row.points}
                for each, row in rows_of(player)
            ],
        }
        return Response(ProfileSerializer(profile).data)


class TournamentSummarySerializer(Serializer):
    id = IntegerField()
    name = CharField()
    starts_at = DateTimeField()
    imported = BooleanField(source="is_imported", help_text="A past event: its time is not known.")


class TournamentResultSerializer(Serializer):
    tournament = TournamentSummarySerializer()
    place = IntegerField(allow_null=True)
    entrants = IntegerField()
    took_part = BooleanField()
    prize = IntegerField()
    rating_gain = IntegerField(allow_null=True, source="rating_change.gain")


class ResultsView(ListView):
    @extend_schema(responses=TournamentResultSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A player's finished tournaments, the latest first."""
        results = finished_entry_ids(profile_owner(pk))
        return self.paginated_response(results, TournamentResultSerializer, with_entrant_counts)


class PointSerializer(Serializer):
    at = DateTimeField()
    amount = IntegerField()


class HistorySerializer(Serializer):
    chips = PointSerializer(many=True)
    rating = PointSerializer(many=True)


class HistoryView(ApiView):
    @extend_schema(responses=HistorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A player's chips and rating over time, the oldest point first."""
        player = profile_owner(pk)
        lines = {"chips": chips_over_time(player), "rating": rating_over_time(player)}
        # There can be thousands of points, and a serializer would look up the time zone for each.
        format_time = DateTimeField(
            default_timezone=timezone.get_current_timezone()
        ).to_representation
        return Response(
            {
                name: [{"at": format_time(at), "amount": amount} for at, amount in points]
                for name, points in lines.items()
            }
        )


class RecentHandsView(ListView):
    @extend_schema(responses=hands.HandSummarySerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A player's latest few hands. Only that player gets those of unlisted tables."""
        recent = recent_hands(profile_owner(pk), self.viewer_id)
        return self.paginated_response(recent, hands.HandSummarySerializer, hands.summaries)
