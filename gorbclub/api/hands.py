"""Finished hands. Each door goes through `Hand.objects.shown()`."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import Hand, Seat, Table
from games.replays.proof import dealt
from games.replays.steps import replay_of
from games.rules.cards import Suit
from games.rules.hand import Win
from gorbclub.api.doors import Door, Listing
from gorbclub.api.shapes import PlayerName, Shape, flag, moment, one_of, several, text, whole
from gorbclub.api.table_shapes import HandView, Labelled
from gorbclub.api.tables import table_id


def shown_hand(code: str, number: int) -> Hand:
    shown = Hand.objects.shown().select_related("table")
    return get_object_or_404(shown, table__code=code, number=number)


class Verdict(Shape):
    """Seats count from 0, among those dealt in."""

    status = one_of(["finished"])
    trump = one_of(Suit)
    changer = whole(null=True)
    winner = whole(null=True)
    by = one_of(Win, null=True)
    tricks = several(whole())
    stacks = several(whole())
    carried = whole()


class HandSummary(Shape):
    table = text("Its code.", source="table.code")
    number = whole()
    dealt_at = moment()
    finished_at = moment()
    ante = whole()
    carried = whole("The bank before the antes.")
    players = PlayerName(many=True, help_text="By seat.")
    nets = several(whole(), "What each seat won or lost.")
    result = Verdict()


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


class HandsDoor(Listing):
    @extend_schema(responses=HandSummary(many=True))
    def get(self, request: Request, code: str) -> Response:
        """A table's hands that may be shown, the latest first."""
        shown = Hand.objects.shown().filter(table=table_id(code)).select_related("table")
        return self.page_of(shown.defer("log").order_by("-number"), HandSummary, summaries)


class Proof(Shape):
    scheme = text()
    commitment = text()
    deal = whole()
    server_seed = text()
    contributions = several(text())


class HandRecord(Shape):
    """`gorb-hand/1`, which `gorbclub referee` reads."""

    format = text()
    dealer = whole()
    ante = whole()
    carried = whole()
    stacks = several(whole())
    deck = several(text())
    actions = several(text())
    result = Verdict()
    proof = Proof(allow_null=True)


class HandDoor(Door):
    @extend_schema(responses=HandRecord)
    def get(self, request: Request, code: str, number: int) -> Response:
        """A finished hand's record, with the proof of its deal."""
        return Response(shown_hand(code, number).export())


class ReplaySeat(Labelled):
    chair = whole("Its seat in the hand record.")


class ReplayStep(Shape):
    hand = HandView()
    bank = whole()
    stacks = several(whole())
    cards = several(several(text()), "What each seat holds.")
    by_clock = flag("The clock made the move that led here.")


class Sender(Shape):
    name = text()
    randomness = text()


class Replay(Shape):
    number = whole()
    kind = one_of(Table.Kind)
    resets = flag()
    ante = whole()
    you = whole("Your seat, if you were dealt in.", null=True)
    seats = ReplaySeat(many=True)
    steps = ReplayStep(many=True, help_text="The deal, and then the hand after each move.")
    senders = Sender(many=True, help_text="Who sent each contribution to the deal.")


class ReplayDoor(Door):
    @extend_schema(responses=Replay)
    def get(self, request: Request, code: str, number: int) -> Response:
        """A finished hand move by move, with every card open."""
        hand = shown_hand(code, number)
        senders = dealt(hand, self.viewer_id)["senders"]
        return Response(Replay(replay_of(hand, self.viewer_id) | {"senders": senders}).data)


urlpatterns = [
    path("tables/<slug:code>/hands/", HandsDoor.as_view()),
    path("tables/<slug:code>/hands/<int:number>/", HandDoor.as_view()),
    path("tables/<slug:code>/hands/<int:number>/replay/", ReplayDoor.as_view()),
]
