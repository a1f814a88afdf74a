"""Players' profiles."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from accounts.models import Player
from accounts.names import name_key
from core.api.fields import flag, moment, real, text, whole
from core.api.filters import BooleanFilter
from core.api.serializers import PlayerSerializer, Serializer, TournamentSummarySerializer
from core.sockets import presence
from games import current_seats
from games.api import hands
from gorbclub.web.profiles.history import chips_over_time, rating_over_time
from gorbclub.web.profiles.results import (
    finished_entry_ids,
    recent_hands,
    statistics_of,
    with_entrant_counts,
)
from tournaments.api.ratings import RatingSerializer
from tournaments.seasons.leaderboards import rows_of


def with_profiles() -> QuerySet[Player]:
    return Player.objects.exclude(kind=Player.Kind.GUEST)


class PlayerFilter(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(method="named", help_text="Part of the name, in any case.")
    kind = filters.MultipleChoiceFilter(choices=Player.Kind.choices, distinct=False)
    here = BooleanFilter(method="present", help_text="Has a page of the club open.")

    def named(self, players: QuerySet[Player], _field: str, part: str) -> QuerySet[Player]:
        return players.filter(key__contains=name_key(part))

    def present(self, players: QuerySet[Player], _field: str, wanted: bool) -> QuerySet[Player]:
        here = list(presence.sockets_on(current_seats.MEMBERS_TOPIC))
        return players.filter(pk__in=here) if wanted else players.exclude(pk__in=here)


class PlayersView(ListView):
    queryset = Player.objects.none()
    filterset_class = PlayerFilter

    @extend_schema(responses=PlayerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Everybody who has a profile, by name."""
        return self.page_of(with_profiles().order_by("sort_key", "pk"), PlayerSerializer)


class StatisticsSerializer(Serializer):
    """Practice games do not count."""

    hands = whole()
    hands_won = whole()
    gorbs = whole()
    changes = whole("Of trump.")
    changes_won = whole()
    tricks = whole()
    casual_net = whole()
    tournaments = whole()
    tournaments_won = whole()


class SeasonPlaceSerializer(Serializer):
    season_id = whole()
    name = text()
    place = whole()
    points = real()


class ProfileSerializer(Serializer):
    player = PlayerSerializer()
    organizer = flag()
    joined_at = moment(null=True)
    statistics = StatisticsSerializer()
    rating = RatingSerializer(allow_null=True)
    seasons = SeasonPlaceSerializer(many=True)


class ProfileView(ApiView):
    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A player's profile."""
        player = get_object_or_404(with_profiles().select_related("member", "rating"), pk=pk)
        member = getattr(player, "member", None)
        profile = {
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


class TournamentResultSerializer(Serializer):
    tournament = TournamentSummarySerializer()
    place = whole(null=True)
    entrants = whole()
    took_part = flag()
    prize = whole()
    rating_gain = whole(null=True, source="rating_change.gain")


class ResultsView(ListView):
    @extend_schema(responses=TournamentResultSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Their finished tournaments, the latest first."""
        results = finished_entry_ids(get_object_or_404(with_profiles(), pk=pk))
        return self.page_of(results, TournamentResultSerializer, with_entrant_counts)


class PointSerializer(Serializer):
    at = moment()
    amount = whole()


class HistorySerializer(Serializer):
    chips = PointSerializer(many=True)
    rating = PointSerializer(many=True)


class HistoryView(ApiView):
    @extend_schema(responses=HistorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Their chips and their rating over time, the oldest point first."""
        player = get_object_or_404(with_profiles(), pk=pk)
        lines = {"chips": chips_over_time(player), "rating": rating_over_time(player)}
        # There are thousands, and a serializer would look up the time zone for each.
        written = moment(default_timezone=timezone.get_current_timezone()).to_representation
        return Response(
            {
                name: [{"at": written(at), "amount": amount} for at, amount in points]
                for name, points in lines.items()
            }
        )


class RecentHandsView(ListView):
    @extend_schema(responses=hands.HandSummarySerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Their latest few hands. Only they themselves get those of unlisted tables."""
        recent = recent_hands(get_object_or_404(with_profiles(), pk=pk), self.viewer_id)
        return self.page_of(recent, hands.HandSummarySerializer, hands.summaries)


urlpatterns = [
    path("players/", PlayersView.as_view()),
    path("players/<int:pk>/", ProfileView.as_view()),
    path("players/<int:pk>/results/", ResultsView.as_view()),
    path("players/<int:pk>/history/", HistoryView.as_view()),
    path("players/<int:pk>/hands/", RecentHandsView.as_view()),
]
