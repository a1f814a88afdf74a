"""A tournament's rounds and bracket. They come from `PublicState`, which hides a held round."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.fields import (
    BooleanField,
    CharField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ListView
from accounts.api.serializers import PlayerSerializer
from accounts.models import Player
from core.api.fields import ChoiceField
from core.api.serializers import Serializer
from tournaments.formats.brackets.bracket import Node, Side
from tournaments.formats.scoring import Points
from tournaments.formats.state import MatchState, Result
from tournaments.models import Tournament
from tournaments.pages.bracket_tables import BracketTables
from tournaments.pages.deal_sheet import finished_rounds, round_points
from tournaments.pages.public_state import PublicState, has_result, public_state_of
from tournaments.pages.stages import Stages
from tournaments.rulings.overlay import MatchKey

STATUSES = ("planned", "playing", "finished", "abandoned")


def _public_state_or_404(pk: int) -> PublicState:
    return public_state_of(get_object_or_404(Tournament, pk=pk))


def _player(public: PublicState, entry: int | None) -> Player | None:
    return None if entry is None else public.entries[entry].player


def _status(public: PublicState, round_number: int, is_finished: bool) -> str:
    if round_number > len(public.state.rounds):
        return "planned"
    return "finished" if is_finished else "playing" if public.tournament.is_running else "abandoned"


class RoundSerializer(Serializer):
    number = IntegerField()
    status = ChoiceField(STATUSES, help_text="Only a round robin has `planned` rounds.")
    table_count = IntegerField()
    started_at = DateTimeField(allow_null=True)


class RoundsView(ListView):
    @extend_schema(responses=RoundSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A tournament's rounds, in order."""
        public = _public_state_or_404(pk)
        starts = dict(public.tournament.rounds.values_list("number", "started_at"))
        played = enumerate(public.state.rounds, start=1)
        finished = {number for number, each in played if all(m.is_finished for m in each)}
        rounds = [
            {
                "number": number,
                "status": _status(public, number, number in finished),
                "table_count": len(tables),
                "started_at": starts.get(number),
            }
            for number, tables in enumerate(public.seatings, start=1)
        ]
        return self.paginated_response(rounds, RoundSerializer)


class DealScoreSerializer(Serializer):
    net = IntegerField()
    points = FloatField(allow_null=True)


class PlacingSerializer(Serializer):
    player = PlayerSerializer(allow_null=True, help_text="Null for a bot that only fills a chair.")
    place = IntegerField(allow_null=True, help_text="Null until the table has finished.")
    absent = BooleanField()
    net = IntegerField(source="chips", help_text="Chips won, or lost if negative.")
    tricks = IntegerField()
    hands_won = IntegerField()
    deals = DealScoreSerializer(
        many=True, help_text="Only in duplicate, once the whole round has finished."
    )


class RoundTableSerializer(Serializer):
    number = IntegerField()
    shootout = BooleanField(help_text="It settles a tie at the other table with this number.")
    status = ChoiceField(STATUSES)
    table = CharField(allow_null=True, help_text="The live table's code, once it has opened.")
    match_id = IntegerField(allow_null=True, help_text="Null unless it is played in person.")
    walkover = BooleanField()
    void = BooleanField()
    placings = PlacingSerializer(many=True, help_text="In the order of the chairs.")


class RoundTablesView(ListView):
    @extend_schema(responses=RoundTableSerializer(many=True))
    def get(self, request: Request, pk: int, number: int) -> Response:
        """The tables of one round, with their results."""
        public = _public_state_or_404(pk)
        if not 1 <= number <= len(public.seatings):
            raise Http404
        matches = public.matches_in(number)
        tables = [(each, False) for each in matches]
        tables += [(each, True) for each in matches if each.shootout]
        tables.sort(key=lambda table: table[0].number)
        has_sheet = number <= finished_rounds(public)
        by_deal = round_points(public, number)[0] if has_sheet else []
        return self.paginated_response(
            tables, RoundTableSerializer, lambda page: [*_tables(public, page, by_deal)]
        )


def _tables(
    public: PublicState, tables: Sequence[tuple[MatchState, bool]], by_deal: list[Points]
) -> Iterator[dict[str, Any]]:
    """Each item of `tables` is a match, and whether the row is for that match's shoot-out."""
    in_person = public.snapshot.matches if public.tournament.is_in_person else {}
    match_ids = {key: pk for pk, key in in_person.items()}
    for match, is_shootout in tables:
        results = match.shootout_results if is_shootout else match.results
        is_over = match.is_finished if is_shootout else has_result(match)
        is_walkover = len(results) == 1 if is_shootout else match.is_walkover
        key = MatchKey(match.round, match.number, is_shootout)
        yield {
            "number": match.number,
            "shootout": is_shootout,
            "status": _status(public, match.round, is_over),
            "table": public.shootout(match) if is_shootout else public.table(match),
            "match_id": None if is_walkover else match_ids.get(key),
            "walkover": is_walkover,
            "void": public.snapshot.is_void(key),
            "placings": [_placing(public, match, each, by_deal) for each in results],
        }


def _placing(
    public: PublicState, match: MatchState, result: Result, by_deal: list[Points]
) -> dict[str, Any]:
    deals = [
        {"net": chips, "points": result.player and points[match.round, result.player]}
        for chips, points in zip(result.deals, by_deal, strict=False)
    ]
    player = _player(public, result.player)
    return vars(result) | {"player": player, "place": result.place or None, "deals": deals}


class BracketSourceSerializer(Serializer):
    """A place at an earlier table. In round 0, `place` is a seed."""

    round = IntegerField()
    number = IntegerField()
    place = IntegerField()


class BracketChairSerializer(Serializer):
    name = CharField(help_text="The player's name, or where the player will come from.")
    player = PlayerSerializer(allow_null=True)
    seed = IntegerField(allow_null=True)
    net = IntegerField(allow_null=True, source="chips")
    goes_on = BooleanField()
    out = BooleanField(source="is_out")
    remarks = ListField(child=CharField())


class BracketTableSerializer(Serializer):
    round = IntegerField()
    number = IntegerField()
    side = ChoiceField(Side)
    stage = CharField(help_text="The round's name.")
    provisional = BooleanField(
        help_text="The bracket has yet to be drawn, and this is how it would be now."
    )
    advancing = IntegerField(help_text="How many players go on.")
    sources = BracketSourceSerializer(many=True)
    table = CharField(allow_null=True, source="code", help_text="The live table's code.")
    shootout_table = CharField(
        allow_null=True, source="shootout", help_text="The code of its shoot-out's table."
    )
    playing = BooleanField(source="is_playing")
    remark = CharField()
    chairs = BracketChairSerializer(many=True)


class BracketView(ListView):
    @extend_schema(responses=BracketTableSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The tables of a tournament's bracket, by round. A format with no bracket has none."""
        public = _public_state_or_404(pk)
        if (bracket_state := public.bracket_state) is None:
            return self.paginated_response([], BracketTableSerializer)
        tables, stages = BracketTables(public, bracket_state), Stages(bracket_state.bracket)

        def row(node: Node) -> dict[str, Any]:
            table = tables.table(node)
            chairs = [
                vars(each) | {"player": _player(public, each.player)} for each in table.chairs
            ]
            more = {"stage": stages.name(node), "provisional": public.drawn_bracket is None}
            return node._asdict() | vars(table) | more | {"chairs": chairs}

        return self.paginated_response(
            bracket_state.bracket.nodes, BracketTableSerializer, lambda page: [*map(row, page)]
        )
