"""The caller's own entry in a tournament."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, DateTimeField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from core.api.fields import ChoiceField
from core.api.serializers import Serializer
from games.models import Seat
from tournaments.entries import registration
from tournaments.models import Call, Match, Tournament
from tournaments.pages import entry_panel
from tournaments.pages.public_state import public_state_of
from tournaments.rulings import calls


class NewCallSerializer(Serializer):
    text = CharField(max_length=200, allow_blank=True, default="", help_text="What is wrong.")


class CallSerializer(Serializer):
    at = DateTimeField()
    text = CharField()
    answered_at = DateTimeField(allow_null=True)
    answer = CharField()


class OwnEntrySerializer(Serializer):
    tournament_id = IntegerField()
    status = ChoiceField(Tournament.Status, help_text="The tournament's status.")
    entered = BooleanField()
    waiting_list_place = IntegerField(allow_null=True, help_text="Counted from 1.")
    checked_in = BooleanField()
    must_check_in = BooleanField(help_text="Check-in is open, and without it you will be left out.")
    situation = ChoiceField(
        entry_panel.Situation,
        allow_null=True,
        help_text="Null unless you have an entry and the tournament is running.",
    )
    table = CharField(
        allow_null=True, help_text="The code of the tournament's table where you have a seat now."
    )
    match_id = IntegerField(
        allow_null=True, help_text="In person, the match that you are to play now."
    )
    place = IntegerField(allow_null=True, help_text="Null until the tournament has finished.")
    prize = IntegerField()
    call = CallSerializer(allow_null=True, help_text="Your call for the organizer.")


def _entry_response(pk: int, player_id: int) -> Response:
    tournament = get_object_or_404(Tournament, pk=pk)
    entry = tournament.entries.filter(player=player_id).first()
    waiting = tournament.waiting_list.filter(player=player_id).first()
    signed_up = entry or waiting
    is_in_play = entry and tournament.is_running
    public = public_state_of(tournament) if is_in_play else None
    participation = (
        entry_panel.participation(public, public.entry_of(player_id)) if public else None
    )
    seats = Seat.objects.filter(player=player_id, left_at=None, table__match__round__tournament=pk)
    matches = Match.objects.filter(round__tournament=pk, placings__player=player_id)
    unplayed = matches.filter(finished_at=None).values_list("pk", flat=True)
    data = {
        "tournament_id": pk,
        "status": tournament.status,
        "entered": entry is not None,
        "waiting_list_place": waiting and waiting.place,
        "checked_in": bool(signed_up and signed_up.is_checked_in),
        "must_check_in": bool(
            signed_up and not signed_up.is_checked_in and tournament.is_checking_in
        ),
        "situation": participation and participation.situation,
        "table": seats.values_list("table__code", flat=True).first(),
        "match_id": unplayed.first() if is_in_play and tournament.is_in_person else None,
        "place": entry and entry.place,
        "prize": entry.prize if entry else 0,
        "call": entry and Call.objects.filter(entry=entry).first(),
    }
    return Response(OwnEntrySerializer(data).data)


class EntryView(ApiView):
    reads_require_member = True

    @extend_schema(responses=OwnEntrySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Where you stand in a tournament, and at which table."""
        return _entry_response(pk, self.member.player_id)


class EntryChangeView(ApiView):
    # A subclass names its service. Its docstring is the summary in the schema.

    service: Any = None

    @extend_schema(request=None, responses=OwnEntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        get_object_or_404(Tournament, pk=pk)
        self.write(self.service, pk, self.member.player)
        return _entry_response(pk, self.member.player_id)


class JoinView(EntryChangeView):
    """Enter and pay the buy-in, or join the waiting list."""

    service = staticmethod(registration.join)


class WithdrawView(EntryChangeView):
    """Leave before the start, with a refund."""

    service = staticmethod(registration.withdraw)


class CheckInView(EntryChangeView):
    """Check in."""

    service = staticmethod(registration.check_in)


class RetireView(EntryChangeView):
    """Leave after the start. The points and the buy-in stay."""

    service = staticmethod(registration.retire)


class ComeBackView(EntryChangeView):
    """Be seated again, after an absence or retiring."""

    service = staticmethod(registration.come_back)


class CallView(ApiView):
    @extend_schema(request=NewCallSerializer, responses=OwnEntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Call the organizer to your table. Each player has one call in a tournament."""
        get_object_or_404(Tournament, pk=pk)
        self.write(
            calls.call, pk, self.member.player, self.validated_body(NewCallSerializer)["text"]
        )
        return _entry_response(pk, self.member.player_id)
