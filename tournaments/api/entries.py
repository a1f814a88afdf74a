"""The caller's own part in a tournament."""

from collections.abc import Callable
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.models import Player
from core.api import fields
from core.api.fields import flag, moment, one_of, whole
from core.api.serializers import Serializer
from games.models import Seat
from tournaments.entries import registration
from tournaments.models import Call, Match, Tournament
from tournaments.pages import entry_panel
from tournaments.pages.public_state import public_state_of
from tournaments.rulings import calls


class NewCallSerializer(Serializer):
    text = fields.text("What is wrong.", max_length=200, allow_blank=True, default="")


class CallSerializer(Serializer):
    at = moment()
    text = fields.text()
    answered_at = moment(null=True)
    answer = fields.text()


class OwnEntrySerializer(Serializer):
    tournament_id = whole()
    status = one_of(Tournament.Status, "The tournament's.")
    entered = flag()
    waiting_list_place = whole("From 1.", null=True)
    checked_in = flag()
    must_check_in = flag("Check-in is open, and without it you will be left out.")
    situation = one_of(entry_panel.Situation, "Of an entrant, while it is running.", null=True)
    table = fields.text("The code of its table at which you have a seat now.", null=True)
    match_id = whole("With real cards, the match that you are to play now.", null=True)
    place = whole("Once it has finished.", null=True)
    prize = whole()
    call = CallSerializer(allow_null=True, help_text="Your call for the organizer.")


def own_entry(pk: int, player_id: int) -> Response:
    tournament = get_object_or_404(Tournament, pk=pk)
    entry = tournament.entries.filter(player=player_id).first()
    waiter = tournament.waiting_list.filter(player=player_id).first()
    either = entry or waiter
    is_in_play = entry and tournament.is_running
    public = public_state_of(tournament) if is_in_play else None
    part = entry_panel.participation(public, public.entry_of(player_id)) if public else None
    seats = Seat.objects.filter(player=player_id, left_at=None, table__match__round__tournament=pk)
    matches = Match.objects.filter(round__tournament=pk, placings__player=player_id)
    unplayed = matches.filter(finished_at=None).values_list("pk", flat=True)
    found = {
        "tournament_id": pk,
        "status": tournament.status,
        "entered": entry is not None,
        "waiting_list_place": waiter and waiter.place,
        "checked_in": bool(either and either.is_checked_in),
        "must_check_in": bool(either and not either.is_checked_in and tournament.is_checking_in),
        "situation": part and part.situation,
        "table": seats.values_list("table__code", flat=True).first(),
        "match_id": unplayed.first() if is_in_play and tournament.is_in_person else None,
        "place": entry and entry.place,
        "prize": entry.prize if entry else 0,
        "call": entry and Call.objects.filter(entry=entry).first(),
    }
    return Response(OwnEntrySerializer(found).data)


class EntryView(ApiView):
    reads_need_a_member = True

    @extend_schema(responses=OwnEntrySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Where you stand in a tournament, and at which table."""
        return own_entry(pk, self.member.player_id)


class EntryChangeView(ApiView):
    about = ""
    change: Any = None

    @extend_schema(request=None, responses=OwnEntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        get_object_or_404(Tournament, pk=pk)
        self.write(self.change, pk, self.member.player)
        return own_entry(pk, self.member.player_id)


class CallView(ApiView):
    @extend_schema(request=NewCallSerializer, responses=OwnEntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Call the organizer to your table. Each player has one call in a tournament."""
        get_object_or_404(Tournament, pk=pk)
        self.write(calls.call, pk, self.member.player, self.validated(NewCallSerializer)["text"])
        return own_entry(pk, self.member.player_id)


def _change(name: str, change: Callable[[int, Player], object], about: str) -> URLPattern:
    return path(
        f"tournaments/<int:pk>/{name}/", EntryChangeView.as_view(change=change, about=about)
    )


urlpatterns = [
    path("tournaments/<int:pk>/entry/", EntryView.as_view()),
    _change("join", registration.join, "Enter and pay the buy-in, or join the waiting list."),
    _change("withdraw", registration.withdraw, "Leave before the start, with a refund."),
    _change("check-in", registration.check_in, "Check in."),
    _change(
        "retire", registration.retire, "Leave after the start. The points and the buy-in stay."
    ),
    _change("back", registration.come_back, "Be seated again, after an absence or retiring."),
    path("tournaments/<int:pk>/call/", CallView.as_view()),
]
