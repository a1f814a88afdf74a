"""Finished hands. Each route goes through `Hand.objects.shown()`."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView, ListView
from core.api.fields import flag, moment, one_of, several, text, whole
from core.api.serializers import PlayerSerializer, Serializer
from games.api.serializers import HandViewSerializer, LabelledPlayerSerializer
from games.api.tables import table_id
from games.models import Hand, Seat, Table
from games.replays.replay import deal_proof_of, replay_of
from games.rules.cards import Suit
from games.rules.hand import Win


def shown_hand(code: str, number: int) -> Hand:
    shown = Hand.objects.shown().select_related("table")
    return get_object_or_404(shown, table__code=code, number=number)


class VerdictSerializer(Serializer):
    """Seats count from 0, among those dealt in."""

    status = one_of(["finished"])
    trump = one_of(Suit)
    changer = whole(null=True)
    winner = whole(null=True)
    by = one_of(Win, null=True)
    tricks = several(whole())
    stacks = several(whole())
    carried = whole()


class HandSummarySerializer(Serializer):
    table = text("Its code.", source="table.code")
    number = whole()
    dealt_at = moment()
    finished_at = moment()
    ante = whole()
    carried = whole("The bank before the antes.")
    players = PlayerSerializer(many=True, help_text="By seat.")
    nets = several(whole(), "What each seat won or lost.")
    result = VerdictSerializer()


def summaries(hands: Sequence[Hand]) -> list[dict[str, Any]]:
    seat_ids = {seat_id for hand in hands for seat_id in hand.seat_ids}
    seats = Seat.objects.select_related("player").in_bulk(seat_ids)
    return [
        vars(hand)
        | {
            "table": hand.table,
            "players": [seats[seat_id].player for seat_id in hand.seat_ids],
            "nets": hand.nets().values(),
        }
        for hand in hands
    ]


class HandsView(ListView):
    @extend_schema(responses=HandSummarySerializer(many=True))
    def get(self, request: Request, code: str) -> Response:
        """A table's hands that may be shown, the latest first."""
        shown = Hand.objects.shown().filter(table=table_id(code)).select_related("table")
        return self.page_of(
            shown.defer("log").order_by("-number"), HandSummarySerializer, summaries
        )


class ProofSerializer(Serializer):
    scheme = text()
    commitment = text()
    deal = whole()
    server_seed = text()
    contributions = several(text())


class HandRecordSerializer(Serializer):
    """`gorb-hand/1`, which `gorbclub referee` reads."""

    format = text()
    dealer = whole()
    ante = whole()
    carried = whole()
    stacks = several(whole())
    deck = several(text())
    actions = several(text())
    result = VerdictSerializer()
    proof = ProofSerializer(allow_null=True)


class HandRecordView(ApiView):
    @extend_schema(responses=HandRecordSerializer)
    def get(self, request: Request, code: str, number: int) -> Response:
        """A finished hand's record, with the proof of its deal."""
        return Response(shown_hand(code, number).export())


class ReplaySeatSerializer(LabelledPlayerSerializer):
    chair = whole("Its seat in the hand record.")


class ReplayStepSerializer(Serializer):
    hand = HandViewSerializer()
    bank = whole()
    stacks = several(whole())
    cards = several(several(text()), "What each seat holds.")
    by_clock = flag("The clock made the move that led here.")


class SenderSerializer(Serializer):
    name = text()
    randomness = text()


class ReplaySerializer(Serializer):
    number = whole()
    kind = one_of(Table.Kind)
    resets_stacks = flag()
    ante = whole()
    your_seat = whole("Null unless you were dealt in.", null=True)
    seats = ReplaySeatSerializer(many=True)
    steps = ReplayStepSerializer(
        many=True, help_text="The deal, and then the hand after each move."
    )
    senders = SenderSerializer(many=True, help_text="Who sent each contribution to the deal.")


class ReplayView(ApiView):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, code: str, number: int) -> Response:
        """A finished hand move by move, with every card open."""
        hand = shown_hand(code, number)
        senders = deal_proof_of(hand, self.viewer_id)["senders"]
        return Response(
            ReplaySerializer(replay_of(hand, self.viewer_id) | {"senders": senders}).data
        )


urlpatterns = [
    path("tables/<slug:code>/hands/", HandsView.as_view()),
    path("tables/<slug:code>/hands/<int:number>/record/", HandRecordView.as_view()),
    path("tables/<slug:code>/hands/<int:number>/replay/", ReplayView.as_view()),
]
