"""The REST API for reviews, hints, and luck and skill. A member sees only their own."""

from typing import Any

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.fields import (
    BooleanField,
    CharField,
    DateTimeField,
    FloatField,
    IntegerField,
    SerializerMethodField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.models import Player
from coach import explanations, hints, luck, reviews
from coach.evaluation import Mark
from coach.models import Review
from coach.reasons import Reason, Why
from core.api.fields import ChoiceField
from core.api.serializers import ErrorSerializer, Serializer
from games.api.hands import shown_hand
from games.api.tables import table_id
from games.models import Hand


class ChoiceSerializer(Serializer):
    action = CharField()
    chips = FloatField(help_text="The chips that it can be expected to win or lose in this hand.")
    shortfall = FloatField(help_text="How much worse it is than the best choice.")
    noise = FloatField(help_text="The standard error of the shortfall.")
    mark = ChoiceField(Mark)


class CoachReasonSerializer(Serializer):
    """A fact that the seat could know, in favour of the best choice."""

    code = ChoiceField(Why, source="why", help_text="More may be added.")
    against = CharField(
        source="worse", allow_null=True, help_text="The choice that the best is compared with."
    )
    text = SerializerMethodField(help_text="The reason as a sentence.")

    def get_text(self, reason: Reason) -> str:
        return explanations.sentence(reason)


class DecisionSerializer(Serializer):
    step = IntegerField(help_text="How many moves had been made.")
    trick = IntegerField(allow_null=True, help_text="Counted from 1. Null for the call on trump.")
    played = CharField()
    by_clock = BooleanField()
    marked = BooleanField(source="is_marked", help_text="It was a real mistake, and yours.")
    choices = ChoiceSerializer(many=True, help_text="The best first.")
    reason = CoachReasonSerializer()


class ReviewSerializer(Serializer):
    status = ChoiceField(Review.Status)
    your_seat = IntegerField(source="seat", help_text="Your seat in the hand record.")
    done = IntegerField(help_text="Decisions judged so far.")
    total = IntegerField()
    decisions = DecisionSerializer(many=True)


class ReviewView(ApiView):
    reads_require_member = True

    @extend_schema(responses=ReviewSerializer)
    def get(self, request: Request, code: str, number: int) -> Response:
        """Your review of a hand, as far as it has got. There is none until you ask."""
        return self._review_response(shown_hand(code, number), 200)

    @extend_schema(request=None, responses={202: ReviewSerializer})
    def post(self, request: Request, code: str, number: int) -> Response:
        """Ask for a review of your play in a finished hand."""
        hand = shown_hand(code, number)
        self.write(reviews.ask, hand, self.viewer_id)
        return self._review_response(hand, 202)

    def _review_response(self, hand: Hand, status: int) -> Response:
        if (review := reviews.find(hand, self.viewer_id)) is None:
            raise Http404
        return Response(ReviewSerializer(review).data, status)


class HintSerializer(Serializer):
    version = IntegerField(help_text="The table's version when the hint was asked for.")
    choices = ChoiceSerializer(many=True, help_text="The best first.")
    reason = CoachReasonSerializer()


class HintView(ApiView):
    reads_require_member = True

    @extend_schema(
        responses={
            200: HintSerializer,
            409: OpenApiResponse(ErrorSerializer, "No hint can be given now."),
        }
    )
    def get(self, request: Request, code: str) -> Response:
        """What your choices are worth, on your turn in a practice game and nowhere else."""
        return Response(HintSerializer(hints.hint(table_id(code), self.viewer_id)).data)


class AverageSerializer(Serializer):
    mean = FloatField()
    margin = FloatField(
        allow_null=True, help_text="Two standard errors. Null while there are too few hands."
    )


class SplitSerializer(Serializer):
    at = DateTimeField()
    result = FloatField()
    cards = FloatField()
    choices = FloatField()
    rest = FloatField()


class LuckAndSkillSerializer(Serializer):
    """In antes a hand: `result` = `cards` + `choices` + `rest`."""

    hands = IntegerField()
    result = AverageSerializer()
    cards = AverageSerializer()
    choices = AverageSerializer()
    rest = AverageSerializer()
    choices_earlier = AverageSerializer(allow_null=True)
    choices_lately = AverageSerializer(allow_null=True)
    splits = SplitSerializer(many=True, help_text="Hand by hand, the oldest first.")


class ProgressSerializer(Serializer):
    done = IntegerField()
    total = IntegerField()


class LuckSerializer(Serializer):
    figures = LuckAndSkillSerializer(
        allow_null=True, help_text="Null until a hand has been counted."
    )
    pending = ProgressSerializer(
        allow_null=True, help_text="The progress of the batch being reviewed, if any."
    )


def _figures(player: Player) -> dict[str, Any] | None:
    if not (figures := luck.luck_and_skill(player)):
        return None
    at = luck.times_dealt(player)
    splits = [each._asdict() | {"at": at[each.hand], "rest": each.rest} for each in figures.splits]
    return vars(figures) | {"hands": figures.hands, "splits": splits}


class LuckView(ApiView):
    reads_require_member = True

    @extend_schema(responses=LuckSerializer)
    def get(self, request: Request) -> Response:
        """Your results, split into luck and skill."""
        return self._luck_response(200)

    @extend_schema(request=None, responses={202: LuckSerializer})
    def post(self, request: Request) -> Response:
        """Have your latest hands reviewed and counted."""
        self.write(reviews.ask_for_recent, self.member.player)
        return self._luck_response(202)

    def _luck_response(self, status: int) -> Response:
        pending = reviews.pending(self.member.player)
        data = {
            "figures": _figures(self.member.player),
            "pending": pending and {"done": pending[0], "total": pending[1]},
        }
        return Response(LuckSerializer(data).data, status)


urlpatterns = [
    path("tables/<slug:code>/hands/<int:number>/review/", ReviewView.as_view()),
    path("tables/<slug:code>/hint/", HintView.as_view()),
    path("me/luck/", LuckView.as_view()),
]
