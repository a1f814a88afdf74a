"""Tournaments as the public sees them: the list, the terms and the field."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from accounts.names import in_any_case
from core.api import fields
from core.api.fields import flag, moment, one_of, several, text, whole
from core.api.filters import BooleanFilter, DateTimeFilter, IdFilter
from core.api.serializers import PlayerSerializer, Serializer
from tournaments.formats import FORMATS
from tournaments.models import Entry, Tournament, WaitingListEntry
from tournaments.pages import overview
from tournaments.results.prizes import pool_and_prizes


class TournamentSerializer(Serializer):
    id = whole()
    version = whole("The one that its socket's `changed` names.")
    name = text()
    description = text()
    format = one_of(FORMATS)
    status = one_of(Tournament.Status)
    cancel_reason = text()
    starts_at = moment()
    start_by_hand = flag("It waits for an organizer, whatever `starts_at` says.")
    series_id = whole("Shared by the dates of a recurring event.", null=True)
    check_in_at = moment("If set, whoever has not checked in by the start is left out.", null=True)
    checking_in = flag(source="is_checking_in")
    takes_late_entries = flag("It is running, and can still be joined.")
    next_round_at = moment("Set during a break.", null=True)
    paused_at = moment(null=True)
    ended_at = moment(null=True)
    entrants = whole("How many have entered.", source="players")
    entered = flag("Whether you have an entry. It stays if you retire.")
    waiting = flag("Whether you are on its waiting list.")
    checked_in = flag("Whether you have checked in, with an entry or from the waiting list.")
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
    rounds = whole("How many the organizer asked for, if any.", null=True, source="round_count")
    round_number = whole("The latest to have been drawn.")
    rounds_planned = whole()
    playoff_size = whole(null=True)
    advancing = whole(null=True)
    third_place = flag()
    no_larger_tables = flag(source="no_larger")
    table_size = whole()
    rotations = whole()
    ante = whole()
    stack = whole()
    turn_seconds = whole()
    time_bank_seconds = whole()
    break_seconds = whole()
    time_cap_minutes = whole(null=True)


class TournamentDetailSerializer(TournamentSerializer):
    pool = whole("The buy-ins and what the club adds; 0 if cancelled.", source="in_pool")
    prizes = several(
        whole(), "By place: as the pool stands, or as they were won.", source="by_place"
    )


def _tournaments(viewer_id: int | None) -> QuerySet[Tournament]:
    own = {"tournament": OuterRef("pk"), "player": viewer_id or 0}
    entry, wait = Entry.objects.filter(**own), WaitingListEntry.objects.filter(**own)
    checked_in = Exists(entry.filter(is_checked_in=True)) | Exists(wait.filter(is_checked_in=True))
    return overview.with_player_counts().annotate(
        entered=Exists(entry), waiting=Exists(wait), checked_in=checked_in
    )


class TournamentFilter(filters.FilterSet):  # type: ignore[misc]
    status = filters.MultipleChoiceFilter(choices=Tournament.Status.choices, distinct=False)
    format = filters.ChoiceFilter(choices=[(key, key) for key in FORMATS])
    name = filters.CharFilter(method="named", max_length=80, help_text="Part of it, in any case.")
    series_id = IdFilter("series")
    in_person = BooleanFilter("is_in_person")
    programs_allowed = BooleanFilter()
    entered = BooleanFilter()
    waiting = BooleanFilter()
    since = DateTimeFilter("starts_at", "gte")
    before = DateTimeFilter("starts_at", "lt")
    order = filters.ChoiceFilter(
        method="ordered", choices=[(each, each) for each in ("starts_at", "-starts_at")]
    )

    def named(
        self, tournaments: QuerySet[Tournament], _field: str, part: str
    ) -> QuerySet[Tournament]:
        return tournaments.filter(name__regex=in_any_case(part))

    def ordered(
        self, tournaments: QuerySet[Tournament], _field: str, by: str
    ) -> QuerySet[Tournament]:
        return tournaments.order_by(by, by.replace("starts_at", "pk"))


class TournamentsView(ListView):
    queryset = _tournaments(None)
    filterset_class = TournamentFilter

    @extend_schema(responses=TournamentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The club's tournaments, the latest start first."""
        return self.page_of(
            _tournaments(self.viewer_id).order_by("-starts_at", "-pk"), TournamentSerializer
        )


class TournamentView(ApiView):
    @extend_schema(responses=TournamentDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One tournament."""
        tournament: Any = get_object_or_404(_tournaments(self.viewer_id), pk=pk)
        entries = Entry.objects.filter(tournament=pk).only("paid", "took_part")
        tournament.in_pool, tournament.by_place = pool_and_prizes(tournament, list(entries))
        return Response(TournamentDetailSerializer(tournament).data)


class WaitingListEntrySerializer(Serializer):
    player = PlayerSerializer()
    checked_in = flag(source="is_checked_in")


class EntrantSerializer(WaitingListEntrySerializer):
    retired_at = moment(null=True)
    away = flag("Absent from a round, and not seated until they are back.", source="is_away")
    disqualified = flag(source="is_disqualified")


class EntrantsView(ListView):
    @extend_schema(responses=EntrantSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Who has entered, the earliest first."""
        entries = get_object_or_404(Tournament, pk=pk).entries
        return self.page_of(entries.select_related("player").order_by("pk"), EntrantSerializer)


class WaitingListView(ListView):
    @extend_schema(responses=WaitingListEntrySerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Who is waiting for a place, in order."""
        waiting_list = get_object_or_404(Tournament, pk=pk).waiting_list
        return self.page_of(waiting_list.select_related("player"), WaitingListEntrySerializer)


class AnnouncementSerializer(Serializer):
    id = whole()
    at = moment()
    text = fields.text()


class AnnouncementsView(ListView):
    @extend_schema(responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The organizers' announcements, the latest first."""
        return self.page_of(
            get_object_or_404(Tournament, pk=pk).announcements.all(), AnnouncementSerializer
        )


urlpatterns = [
    path("tournaments/", TournamentsView.as_view()),
    path("tournaments/<int:pk>/", TournamentView.as_view()),
    path("tournaments/<int:pk>/entrants/", EntrantsView.as_view()),
    path("tournaments/<int:pk>/waiting-list/", WaitingListView.as_view()),
    path("tournaments/<int:pk>/announcements/", AnnouncementsView.as_view()),
]
