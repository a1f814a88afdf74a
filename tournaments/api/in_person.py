"""Matches played in person: who sits where, and agreeing on the result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, DateTimeField, IntegerField, ListField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.idempotency import IdempotentRequest
from accounts.api.serializers import PlayerSerializer
from accounts.models import MAX_CHIPS
from core.api.fields import ChoiceField
from core.api.serializers import Serializer
from games.rules.hand import MAX_PLAYERS
from tournaments.in_person import scoring
from tournaments.in_person.figures import MAX_COUNT, Figures, Line
from tournaments.in_person.room import ResultState, table_or_404

MAX_CHIPS_AT_TABLE = MAX_PLAYERS * MAX_CHIPS
_OPTIONAL_COUNT: dict[str, Any] = {"allow_null": True, "default": None, "min_value": 0}


class ResultLineSerializer(Serializer):
    stack = IntegerField(
        max_value=MAX_CHIPS_AT_TABLE,
        help_text="The final stack, if the result is by stacks.",
        **_OPTIONAL_COUNT,
    )
    place = IntegerField(
        max_value=MAX_COUNT,
        help_text="The place, if the result is by places alone.",
        **_OPTIONAL_COUNT,
    )
    absent = BooleanField(default=False)
    tricks = IntegerField(
        max_value=MAX_COUNT, help_text="Tricks break a tie between equal stacks.", **_OPTIONAL_COUNT
    )
    hands_won = IntegerField(default=0, min_value=0, max_value=MAX_COUNT)


class NewResultSerializer(Serializer):
    lines = ResultLineSerializer(many=True, help_text="One for each chair, in order.")
    bank = IntegerField(
        max_value=MAX_CHIPS_AT_TABLE,
        help_text="The chips left on the table, even if 0. Null makes it a result by places.",
        **_OPTIONAL_COUNT,
    )


class ScorecardSerializer(Serializer):
    id = IntegerField()
    lines = ResultLineSerializer(many=True)
    bank = IntegerField(allow_null=True)
    places = ListField(
        child=IntegerField(), source="figures.places", help_text="In the order of the chairs."
    )
    entered_at = DateTimeField()
    entered_by = PlayerSerializer()
    disputed_by = PlayerSerializer(allow_null=True)
    confirmed_by = PlayerSerializer(allow_null=True)


class MatchChairSerializer(Serializer):
    chair = IntegerField(help_text="From 0, clockwise. The printed sheets count from 1.")
    player = PlayerSerializer()
    deals_first = BooleanField()


class MatchSerializer(Serializer):
    id = IntegerField()
    tournament_id = IntegerField()
    round = IntegerField()
    number = IntegerField(help_text="The table's number.")
    shootout = BooleanField()
    hands = IntegerField(help_text="How many hands are to be played.")
    stack = IntegerField(help_text="The chips handed to each player.")
    chairs = MatchChairSerializer(many=True)
    finished = BooleanField()
    status = ChoiceField(
        ResultState,
        allow_null=True,
        help_text="The result's status. Null unless you play at this table.",
    )
    scorecards = ScorecardSerializer(
        many=True, help_text="The latest first. Only for those who play here."
    )


class MatchBaseView(ApiView):
    def match_response(self, pk: int) -> Response:
        table = table_or_404(pk)
        match, is_seated = table.match, table.seats(self.viewer_id)
        data = {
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
        return Response(MatchSerializer(data).data)

    def score(self, service: Callable[..., object], pk: int, argument: object) -> Response:
        """Unlike `write`, this uses no single transaction: a round's last result draws the next."""
        self.refuse_unread_body()
        work = partial(service, pk, self.member.player_id, argument)
        if keyed := IdempotentRequest.of(self.request):
            keyed.once_non_atomic(work)
        else:
            work()
        return self.match_response(pk)


class MatchView(MatchBaseView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A match that is played in person."""
        return self.match_response(pk)


class ResultView(MatchBaseView):
    @extend_schema(request=NewResultSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Enter a match's result.

        If another player has entered one, the same result confirms it and a different one disputes
        it.
        """
        stack = table_or_404(pk).tournament.stack
        body = self.validated_body(NewResultSerializer)
        lines = (Line(**line) for line in body["lines"])
        return self.score(scoring.enter, pk, Figures.of(lines, body["bank"], stack))


class AnswerView(MatchBaseView):
    # A subclass names its service. Its docstring is the summary in the schema.

    service: Any = None

    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, pk: int, scorecard_id: int) -> Response:
        table_or_404(pk)
        return self.score(self.service, pk, scorecard_id)


class ConfirmView(AnswerView):
    """Confirm a result."""

    service = staticmethod(scoring.confirm)


class DisputeView(AnswerView):
    """Dispute a result."""

    service = staticmethod(scoring.dispute)
