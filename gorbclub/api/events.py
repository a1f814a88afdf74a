"""Tournaments as the public sees them: the list, the terms, the field and the standings."""

from dataclasses import replace
from typing import Any, cast

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.names import in_any_case
from gorbclub.api import shapes
from gorbclub.api.doors import Door, Listing
from gorbclub.api.paging import PAGE_HEADERS, PageAsked, Pages
from gorbclub.api.shapes import PlayerName, Shape, flag, moment, one_of, real, several, text, whole
from tournaments import snapshot
from tournaments.display import overview
from tournaments.display.scene import Scene
from tournaments.formats import FORMATS
from tournaments.formats.ranking import Criterion
from tournaments.models import Entry, Ruling, Tournament
from tournaments.prizes import pool_and_prizes
from tournaments.rulings import wording


class Event(Shape):
    id = whole()
    version = whole("The one that its socket's `changed` names.")
    name = text()
    description = text()
    format = one_of(FORMATS)
    status = one_of(Tournament.Status)
    cancel_reason = text()
    starts_at = moment()
    start_by_hand = flag("It waits for an organizer, whatever `starts_at` says.")
    series = whole("Shared by the dates of a recurring event.", null=True, source="series_id")
    check_in_at = moment("If set, whoever has not checked in by the start is left out.", null=True)
    checking_in = flag(source="is_checking_in")
    takes_late_entries = flag("It is running, and can still be joined.")
    next_round_at = moment("Set during a break.", null=True)
    paused_at = moment(null=True)
    ended_at = moment(null=True)
    players = whole("How many have entered.")
    entered = flag("Whether you have an entry. It stays if you retire.")
    programs_allowed = flag("Whether accounts that are labelled as bots may enter.")
    in_person = flag("It is played with real cards.", source="is_in_person")
    rated = flag(source="is_rated")
    counts_for_season = flag()
    buy_in = whole()
    added_prize = whole()
    prize_table = one_of(Tournament.PrizeTable)
    prize_shares = several(whole(), "Percentages, unless the field decides them.", source="shares")
    min_players = whole()
    max_players = whole(null=True)
    late_entry_rounds = whole()
    round_count = whole(null=True)
    round_number = whole("The latest to have been drawn.")
    rounds_planned = whole()
    playoff_size = whole(null=True)
    advancing = whole(null=True)
    third_place = flag()
    no_larger = flag()
    table_size = whole()
    rotations = whole()
    ante = whole()
    stack = whole()
    turn_seconds = whole()
    time_bank_seconds = whole()
    break_seconds = whole()
    time_cap_minutes = whole(null=True)


class EventInFull(Event):
    pool = whole("The buy-ins and what the club adds; 0 if cancelled.", source="in_pool")
    prizes = several(
        whole(), "By place: as the pool stands, or as they were won.", source="by_place"
    )


def _events(viewer_id: int | None) -> QuerySet[Tournament]:
    own = Entry.objects.filter(tournament=OuterRef("pk"), player=viewer_id or 0)
    return overview.listed().annotate(entered=Exists(own))


class EventFilter(filters.FilterSet):  # type: ignore[misc]
    status = filters.MultipleChoiceFilter(choices=Tournament.Status.choices, distinct=False)
    format = shapes.FormatFilter(choices=[(key, key) for key in FORMATS])
    name = filters.CharFilter(method="named", max_length=80, help_text="Part of it, in any case.")
    series = shapes.IdFilter()
    in_person = shapes.FlagFilter("is_in_person")
    programs_allowed = shapes.FlagFilter()
    entered = shapes.FlagFilter()
    since = shapes.from_or_until("starts_at", "gte")
    before = shapes.from_or_until("starts_at", "lt")
    order = filters.ChoiceFilter(
        method="ordered", choices=[(each, each) for each in ("starts_at", "-starts_at")]
    )

    def named(self, events: QuerySet[Tournament], _field: str, part: str) -> QuerySet[Tournament]:
        return events.filter(name__regex=in_any_case(part))

    def ordered(self, events: QuerySet[Tournament], _field: str, by: str) -> QuerySet[Tournament]:
        return events.order_by(by, by.replace("starts_at", "pk"))


class EventsDoor(Listing):
    queryset = _events(None)
    filterset_class = EventFilter

    @extend_schema(responses=Event(many=True))
    def get(self, request: Request) -> Response:
        """The club's tournaments, the latest start first."""
        return self.page_of(_events(self.viewer_id).order_by("-starts_at", "-pk"), Event)


class EventDoor(Door):
    @extend_schema(responses=EventInFull)
    def get(self, request: Request, pk: int) -> Response:
        """One tournament."""
        event: Any = get_object_or_404(_events(self.viewer_id), pk=pk)
        entries = Entry.objects.filter(tournament=pk).only("paid", "took_part")
        event.in_pool, event.by_place = pool_and_prizes(event, list(entries))
        return Response(EventInFull(event).data)


class Waiting(Shape):
    player = PlayerName()
    checked_in = flag(source="is_checked_in")


class Entrant(Waiting):
    retired_at = moment(null=True)
    away = flag("Absent from a round, and not seated until they are back.", source="is_away")
    disqualified = flag(source="is_disqualified")


class EntrantsDoor(Listing):
    @extend_schema(responses=Entrant(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Who has entered, the earliest first."""
        entries = get_object_or_404(Tournament, pk=pk).entries
        return self.page_of(entries.select_related("player").order_by("pk"), Entrant)


class WaitingListDoor(Listing):
    @extend_schema(responses=Waiting(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Who is waiting for a place, in order."""
        waiting_list = get_object_or_404(Tournament, pk=pk).waiting_list
        return self.page_of(waiting_list.select_related("player"), Waiting)


class Score(Shape):
    round = whole()
    points = real(null=True)
    place = whole()
    absent = flag()
    chips = whole()
    table = text("Its code.", null=True)


class Adjustment(Shape):
    kind = one_of(Ruling.Kind)
    points = real()
    reason = text()


class TieBreaks(Shape):
    opponents = real()
    chips = whole()
    hands = whole()


class Standing(Shape):
    place = whole()
    player = text("The name.", source="entry.player.name")
    player_id = whole(source="entry.player_id")
    bot = flag(source="entry.player.is_labelled_bot")
    points = real("Null in a knockout.", null=True)
    tie_breaks = TieBreaks(source="merits")
    ahead_on = one_of(Criterion, "What puts them above the next player.", null=True)
    rounds = Score(source="scores", many=True)
    rulings = Adjustment(many=True)
    retired_at = moment(null=True, source="entry.retired_at")
    away = flag(source="entry.is_away")
    prize = whole(source="entry.prize")


class StandingsAsked(PageAsked):
    player = shapes.an_id("Only this player's row, by `player_id`.", required=False)


class StandingsDoor(Door):
    @extend_schema(parameters=[StandingsAsked, *PAGE_HEADERS], responses=Standing(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The standings, best first. Until the first result they are in seed order.

        Always a plain list: of everybody, unless `page`, `page_size` or `player` asks for a part.
        """
        asked = StandingsAsked.in_query(request)
        scene = Scene(get_object_or_404(Tournament, pk=pk))
        rows = scene.standings
        if not scene.has_places:  # or the places would tell the lot, which the page does not
            rows = [replace(row, place=at, ahead_on=None) for at, row in enumerate(rows, start=1)]
        if "player" in asked:
            rows = [row for row in rows if row.entry.player_id == asked["player"]]
        headers = {"X-Total-Count": str(len(rows))}
        if asked.keys() & PageAsked().fields.keys():
            pages = Pages()
            rows = pages.paginate_queryset(cast(Any, rows), request) or []
            if following := pages.get_next_link():
                headers["Link"] = f'<{following}>; rel="next"'
        return Response(Standing(rows, many=True).data, headers=headers)


class RulingMade(Shape):
    id = whole(source="ruling.pk")
    at = moment(source="ruling.at")
    kind = one_of(Ruling.Kind, source="ruling.kind")
    title = text()
    player = PlayerName(allow_null=True)
    points = real(source="ruling.points")
    places = text("Those that a corrected result gives, in words.")
    reason = text(source="ruling.reason")
    reverses = whole(null=True, source="ruling.reverses_id")
    in_force = flag(source="is_in_force")
    own_table = flag("The organizer played there.", source="ruling.is_own_table")


class RulingsDoor(Listing):
    @extend_schema(responses=RulingMade(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The organizers' rulings, the earliest first."""
        taken = snapshot.take(get_object_or_404(Tournament, pk=pk))
        return self.page_of(wording.listed(taken), RulingMade)


class Announcement(Shape):
    id = whole()
    at = moment()
    text = shapes.text()


class AnnouncementsDoor(Listing):
    @extend_schema(responses=Announcement(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The organizers' announcements, the latest first."""
        return self.page_of(get_object_or_404(Tournament, pk=pk).announcements.all(), Announcement)


urlpatterns = [
    path("tournaments/", EventsDoor.as_view()),
    path("tournaments/<int:pk>/", EventDoor.as_view()),
    path("tournaments/<int:pk>/entrants/", EntrantsDoor.as_view()),
    path("tournaments/<int:pk>/waiting-list/", WaitingListDoor.as_view()),
    path("tournaments/<int:pk>/standings/", StandingsDoor.as_view()),
    path("tournaments/<int:pk>/rulings/", RulingsDoor.as_view()),
    path("tournaments/<int:pk>/announcements/", AnnouncementsDoor.as_view()),
]
