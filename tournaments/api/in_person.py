"""Matches with real cards: who sits where, and agreeing on the result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.idempotency import IdempotentRequest
from accounts.models import MAX_CHIPS
from core.api.fields import flag, moment, one_of, several, whole
from core.api.serializers import PlayerSerializer, Serializer
from games.rules.hand import MAX_PLAYERS
from tournaments.in_person import scoring
from tournaments.in_person.figures import MAX_COUNT, Figures, Line
from tournaments.in_person.room import ResultState, table_or_404

MAX_CHIPS_AT_TABLE = MAX_PLAYERS * MAX_CHIPS


def _count(about: str, most: int) -> Any:
    return whole(about, null=True, default=None, min_value=0, max_value=most)


class ResultLineSerializer(Serializer):
    stack = _count("At the end, if the result is by stacks.", MAX_CHIPS_AT_TABLE)
    place = _count("If it is by places alone.", MAX_COUNT)
    absent = flag(default=False)
    tricks = _count("They part equal stacks.", MAX_COUNT)
    hands_won = whole(default=0, min_value=0, max_value=MAX_COUNT)


class NewResultSerializer(Serializer):
    lines = ResultLineSerializer(many=True, help_text="One for each chair, in order.")
    bank = _count(
        "Left on the table, even if 0. Null makes it a result by places.", MAX_CHIPS_AT_TABLE
    )


class ScorecardSerializer(Serializer):
    id = whole()
    lines = ResultLineSerializer(many=True)
    bank = whole(null=True)
    places = several(whole(), "By chair.", source="figures.places")
    entered_at = moment()
    entered_by = PlayerSerializer()
    disputed_by = PlayerSerializer(allow_null=True)
    confirmed_by = PlayerSerializer(allow_null=True)


class MatchChairSerializer(Serializer):
    chair = whole("From 0, clockwise. The printed sheets count from 1.")
    player = PlayerSerializer()
    deals_first = flag()


class MatchSerializer(Serializer):
    id = whole()
    tournament_id = whole()
    round = whole()
    number = whole("The table's.")
    shootout = flag()
    hands = whole("To be played.")
    stack = whole("Handed to each player.")
    chairs = MatchChairSerializer(many=True)
    finished = flag()
    status = one_of(ResultState, "Of the result. Null unless you play at this table.", null=True)
    scorecards = ScorecardSerializer(
        many=True, help_text="The latest first. Only for those who play here."
    )


class MatchBaseView(ApiView):
    def shown(self, pk: int) -> Response:
        table = table_or_404(pk)
        match, is_seated = table.match, table.seats(self.viewer_id)
        found = {
            "id": pk,
            "tournament_id": table.tournament.pk,
            "round": match.round.number,
            "number": match.number,
            "shootout": match.is_shootout,
            "hands": table.hands,
            "stack": table.tournament.stack,
            "chairs": [vars(each) | {"chair": each.number - 1} for each in table.chairs],
            "finished": match.finished_at is not None,
            "status": table.state if is_seated else None,
            "scorecards": [version.card for version in table.versions] if is_seated else [],
        }
        return Response(MatchSerializer(found).data)

    def score(self, service: Callable[..., object], pk: int, what: object) -> Response:
        """Not in one transaction: a round's last result goes on to draw the next."""
        self.refuse_unread_body()
        work = partial(service, pk, self.member.player_id, what)
        if keyed := IdempotentRequest.of(self.request):
            keyed.once_apart(work)
        else:
            work()
        return self.shown(pk)


class MatchView(MatchBaseView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A match with real cards."""
        return self.shown(pk)


class ResultView(MatchBaseView):
    @extend_schema(request=NewResultSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Enter its result. The same as another player's confirms it, and another disputes it."""
        stack = table_or_404(pk).tournament.stack
        given = self.validated(NewResultSerializer)
        lines = (Line(**line) for line in given["lines"])
        return self.score(scoring.enter, pk, Figures.of(lines, given["bank"], stack))


class AnswerView(MatchBaseView):
    about = ""
    service: Any = None

    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, pk: int, scorecard_id: int) -> Response:
        table_or_404(pk)
        return self.score(self.service, pk, scorecard_id)


_card = "matches/<int:pk>/result/<int:scorecard_id>"
urlpatterns = [
    path("matches/<int:pk>/", MatchView.as_view()),
    path("matches/<int:pk>/result/", ResultView.as_view()),
    path(
        f"{_card}/confirm/", AnswerView.as_view(service=scoring.confirm, about="Confirm a result.")
    ),
    path(
        f"{_card}/dispute/", AnswerView.as_view(service=scoring.dispute, about="Dispute a result.")
    ),
]
