"""Matches with real cards: who sits where, and agreeing on the result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import MAX_CHIPS
from games.rules.hand import MAX_PLAYERS
from gorbclub.api.doors import Door
from gorbclub.api.receipts import Keyed
from gorbclub.api.shapes import PlayerName, Shape, flag, moment, one_of, several, whole
from tournaments.real_cards import scoring
from tournaments.real_cards.figures import MOST_COUNTED, Figures, Line
from tournaments.real_cards.room import State, table_or_404

MOST_AT_A_TABLE = MAX_PLAYERS * MAX_CHIPS


def _count(about: str, most: int) -> Any:
    return whole(about, null=True, default=None, min_value=0, max_value=most)


class ResultLine(Shape):
    stack = _count("At the end, if the result is by stacks.", MOST_AT_A_TABLE)
    place = _count("If it is by places alone.", MOST_COUNTED)
    absent = flag(default=False)
    tricks = _count("They part equal stacks.", MOST_COUNTED)
    hands_won = whole(default=0, min_value=0, max_value=MOST_COUNTED)


class NewResult(Shape):
    lines = ResultLine(many=True, help_text="One for each chair, in order.")
    bank = _count(
        "Left on the table, even if 0. Null makes it a result by places.", MOST_AT_A_TABLE
    )


class Scorecard(Shape):
    id = whole()
    lines = ResultLine(many=True)
    bank = whole(null=True)
    places = several(whole(), "By chair.", source="figures.places")
    entered_at = moment()
    entered_by = PlayerName()
    disputed_by = PlayerName(allow_null=True)
    confirmed_by = PlayerName(allow_null=True)


class RoomChair(Shape):
    number = whole("From 1, clockwise, as on the printed sheets.")
    player = PlayerName()
    deals_first = flag()


class RoomMatch(Shape):
    id = whole()
    tournament = whole()
    round = whole()
    number = whole("The table's.")
    shootout = flag()
    hands = whole("To be played.")
    stack = whole("Handed to each player.")
    chairs = RoomChair(many=True)
    finished = flag()
    state = one_of(State, "Of the result. Null unless you play at this table.", null=True)
    scorecards = Scorecard(many=True, help_text="The latest first. Only for those who play here.")


class MatchBase(Door):
    def shown(self, pk: int) -> Response:
        table = table_or_404(pk)
        match, is_seated = table.match, table.seats(self.viewer_id)
        found = {
            "id": pk,
            "tournament": table.tournament.pk,
            "round": match.round.number,
            "number": match.number,
            "shootout": match.is_shootout,
            "hands": table.hands,
            "stack": table.tournament.stack,
            "chairs": table.chairs,
            "finished": match.finished_at is not None,
            "state": table.state if is_seated else None,
            "scorecards": [version.card for version in table.versions] if is_seated else [],
        }
        return Response(RoomMatch(found).data)

    def score(self, deed: Callable[..., object], pk: int, what: object) -> Response:
        """Not in one transaction: a round's last result goes on to draw the next."""
        work = partial(deed, pk, self.member.player_id, what)
        if keyed := Keyed.of(self.request):
            keyed.once_apart(work)
        else:
            work()
        return self.shown(pk)


class MatchDoor(MatchBase):
    @extend_schema(responses=RoomMatch)
    def get(self, request: Request, pk: int) -> Response:
        """A match with real cards."""
        return self.shown(pk)


class ResultDoor(MatchBase):
    @extend_schema(request=NewResult, responses=RoomMatch)
    def post(self, request: Request, pk: int) -> Response:
        """Enter its result. The same as another player's confirms it, and another disputes it."""
        stack = table_or_404(pk).tournament.stack
        given = self.read(NewResult)
        lines = (Line(**line) for line in given["lines"])
        return self.score(scoring.enter, pk, Figures.of(lines, given["bank"], stack))


class AnswerDoor(MatchBase):
    about = ""
    deed: Any = None

    @extend_schema(request=None, responses=RoomMatch)
    def post(self, request: Request, pk: int, scorecard: int) -> Response:
        table_or_404(pk)
        return self.score(self.deed, pk, scorecard)


_card = "matches/<int:pk>/result/<int:scorecard>"
urlpatterns = [
    path("matches/<int:pk>/", MatchDoor.as_view()),
    path("matches/<int:pk>/result/", ResultDoor.as_view()),
    path(f"{_card}/confirm/", AnswerDoor.as_view(deed=scoring.confirm, about="Confirm a result.")),
    path(f"{_card}/dispute/", AnswerDoor.as_view(deed=scoring.dispute, about="Dispute a result.")),
]
