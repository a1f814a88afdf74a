"""The club, and its players' profiles."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Club, Player
from accounts.names import name_key
from accounts.visitors import club_of
from games import summons
from games.models import Table
from gorbclub.api import hands
from gorbclub.api.doors import Door, Listing
from gorbclub.api.leaders import Skill
from gorbclub.api.shapes import (
    FlagFilter,
    PlayerName,
    Shape,
    TournamentName,
    flag,
    moment,
    one_of,
    real,
    text,
    whole,
)
from gorbclub.pages import now_playing
from gorbclub.profiles.chips import chips_over_time
from gorbclub.profiles.rating import rating_over_time
from gorbclub.profiles.results import recent_hands, results_of, statistics_of, with_fields
from realtime import presence
from tournaments.seasons.tables import rows_of


class ClubFacts(Shape):
    name = text()
    time_zone = text()
    joining = one_of(Club.Joining)
    members_only = flag()
    offers_practice = flag()
    welcome_chips = whole()
    daily_chips = whole()
    featured_table = text("The code of the table on the “now playing” page.", null=True)


class ClubDoor(Door):
    @extend_schema(responses=ClubFacts)
    def get(self, request: Request) -> Response:
        """The club's settings, and the table most worth watching."""
        featured = Table.objects.filter(pk=now_playing.featured_id()).values_list("code", flat=True)
        facts = vars(club_of(request._request)) | {"featured_table": featured.first()}
        return Response(ClubFacts(facts).data)


def with_profiles() -> QuerySet[Player]:
    return Player.objects.exclude(kind=Player.Kind.GUEST)


class PlayerFilter(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(method="named", help_text="Part of the name, in any case.")
    kind = filters.MultipleChoiceFilter(choices=Player.Kind.choices, distinct=False)
    here = FlagFilter(method="present", help_text="Has a page of the club open.")

    def named(self, players: QuerySet[Player], _field: str, part: str) -> QuerySet[Player]:
        return players.filter(key__contains=name_key(part))

    def present(self, players: QuerySet[Player], _field: str, wanted: bool) -> QuerySet[Player]:
        here = list(presence.on(summons.EVERYBODY))
        return players.filter(pk__in=here) if wanted else players.exclude(pk__in=here)


class PlayersDoor(Listing):
    queryset = Player.objects.none()
    filterset_class = PlayerFilter

    @extend_schema(responses=PlayerName(many=True))
    def get(self, request: Request) -> Response:
        """Everybody who has a profile, by name."""
        return self.page_of(with_profiles().order_by("sort_key", "pk"), PlayerName)


class Statistics(Shape):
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


class SeasonPlace(Shape):
    season = whole()
    name = text()
    place = whole()
    points = real()


class Profile(Shape):
    player = PlayerName()
    is_organizer = flag()
    joined_at = moment(null=True)
    statistics = Statistics()
    rating = Skill(allow_null=True)
    seasons = SeasonPlace(many=True)


class ProfileDoor(Door):
    @extend_schema(responses=Profile)
    def get(self, request: Request, pk: int) -> Response:
        """A player's profile."""
        player = get_object_or_404(with_profiles().select_related("member", "rating"), pk=pk)
        member = getattr(player, "member", None)
        profile = {
            "player": player,
            "is_organizer": bool(member and member.is_organizer),
            "joined_at": member and member.joined_at,
            "statistics": statistics_of(player),
            "rating": getattr(player, "rating", None),
            "seasons": [
                {"season": season.pk, "name": season.name, "place": row.place, "points": row.points}
                for season, row in rows_of(player)
            ],
        }
        return Response(Profile(profile).data)


class TournamentResult(Shape):
    tournament = TournamentName()
    place = whole(null=True)
    entrants = whole()
    took_part = flag()
    prize = whole()
    rating_gain = whole(null=True, source="rating_change.gain")


class ResultsDoor(Listing):
    @extend_schema(responses=TournamentResult(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Their finished tournaments, the latest first."""
        results = results_of(get_object_or_404(with_profiles(), pk=pk))
        return self.page_of(results, TournamentResult, with_fields)


class Point(Shape):
    at = moment()
    amount = whole()


class History(Shape):
    chips = Point(many=True)
    rating = Point(many=True)


class HistoryDoor(Door):
    @extend_schema(responses=History)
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


class RecentHandsDoor(Listing):
    @extend_schema(responses=hands.HandSummary(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Their latest few hands. Only they themselves get those of unlisted tables."""
        recent = recent_hands(get_object_or_404(with_profiles(), pk=pk), self.viewer_id)
        return self.page_of(recent, hands.HandSummary, hands.summaries)


urlpatterns = [
    path("club/", ClubDoor.as_view()),
    path("players/", PlayersDoor.as_view()),
    path("players/<int:pk>/", ProfileDoor.as_view()),
    path("players/<int:pk>/results/", ResultsDoor.as_view()),
    path("players/<int:pk>/history/", HistoryDoor.as_view()),
    path("players/<int:pk>/hands/", RecentHandsDoor.as_view()),
]
