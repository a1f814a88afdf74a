"""A tournament's rounds and its bracket. They come from a `PublicState`, which has no held round."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ListView
from accounts.models import Player
from core.api.fields import flag, moment, one_of, real, several, text, whole
from core.api.serializers import PlayerSerializer, Serializer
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


def _scene(pk: int) -> PublicState:
    return public_state_of(get_object_or_404(Tournament, pk=pk))


def _player(public: PublicState, entry: int | None) -> Player | None:
    return None if entry is None else public.entries[entry].player


def _status(public: PublicState, round_number: int, is_finished: bool) -> str:
    if round_number > len(public.state.rounds):
        return "planned"
    return "finished" if is_finished else "playing" if public.tournament.is_running else "abandoned"


class RoundSerializer(Serializer):
    number = whole()
    status = one_of(STATUSES, "Only a round robin plans ahead.")
    table_count = whole()
    started_at = moment(null=True)


class RoundsView(ListView):
    @extend_schema(responses=RoundSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Its rounds, in order."""
        public = _scene(pk)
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
        return self.page_of(rounds, RoundSerializer)


class DealScoreSerializer(Serializer):
    net = whole()
    points = real(null=True)


class PlacingSerializer(Serializer):
    player = PlayerSerializer(allow_null=True, help_text="Null for a bot that only fills a chair.")
    place = whole("Null until the table has finished.", null=True)
    absent = flag()
    net = whole("Chips won, or lost if negative.", source="chips")
    tricks = whole()
    hands_won = whole()
    deals = DealScoreSerializer(
        many=True, help_text="In duplicate, once the whole round has finished."
    )


class RoundTableSerializer(Serializer):
    number = whole()
    shootout = flag("It plays off a tie at the other table of its number.")
    status = one_of(STATUSES)
    table = text("The live table's code, once it has opened.", null=True)
    match_id = whole("With real cards.", null=True)
    walkover = flag()
    void = flag()
    placings = PlacingSerializer(many=True, help_text="In the order of the chairs.")


class RoundTablesView(ListView):
    @extend_schema(responses=RoundTableSerializer(many=True))
    def get(self, request: Request, pk: int, number: int) -> Response:
        """The tables of one round, with their results."""
        public = _scene(pk)
        if not 1 <= number <= len(public.seatings):
            raise Http404
        match_states = public.matches_in(number)
        tables = [(each, False) for each in match_states]
        tables += [(each, True) for each in match_states if each.shootout]
        tables.sort(key=lambda table: table[0].number)
        has_sheet = number <= finished_rounds(public)
        by_deal = round_points(public, number)[0] if has_sheet else []
        return self.page_of(
            tables, RoundTableSerializer, lambda page: [*_tables(public, page, by_deal)]
        )


def _tables(
    public: PublicState, tables: Sequence[tuple[MatchState, bool]], by_deal: list[Points]
) -> Iterator[dict[str, Any]]:
    """Each is a meeting, and whether its shoot-out is meant."""
    in_person = public.snapshot.matches if public.tournament.is_in_person else {}
    match_ids = {where: pk for pk, where in in_person.items()}
    for match, is_shootout in tables:
        results = match.shootout_results if is_shootout else match.results
        is_over = match.is_finished if is_shootout else has_result(match)
        is_walkover = len(results) == 1 if is_shootout else match.is_walkover
        where = MatchKey(match.round, match.number, is_shootout)
        yield {
            "number": match.number,
            "shootout": is_shootout,
            "status": _status(public, match.round, is_over),
            "table": public.shootout(match) if is_shootout else public.table(match),
            "match_id": None if is_walkover else match_ids.get(where),
            "walkover": is_walkover,
            "void": public.snapshot.is_void(where),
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

    round = whole()
    number = whole()
    place = whole()


class BracketChairSerializer(Serializer):
    name = text("The player's, or where one will come from.")
    player = PlayerSerializer(allow_null=True)
    seed = whole(null=True)
    net = whole(null=True, source="chips")
    goes_on = flag()
    out = flag(source="is_out")
    remarks = several(text())


class BracketTableSerializer(Serializer):
    round = whole()
    number = whole()
    side = one_of(Side)
    stage = text("The round's name.")
    provisional = flag("The bracket has yet to be drawn, and this is how it would be now.")
    advancing = whole("How many go on.")
    sources = BracketSourceSerializer(many=True)
    table = text("The live table's code.", null=True, source="code")
    shootout_table = text("That of its shoot-out.", null=True, source="shootout")
    playing = flag(source="is_playing")
    remark = text()
    chairs = BracketChairSerializer(many=True)


class BracketView(ListView):
    @extend_schema(responses=BracketTableSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The tables of its bracket, by round. A format with no bracket has none."""
        public = _scene(pk)
        if (bracket_state := public.bracket_state) is None:
            return self.page_of([], BracketTableSerializer)
        tables, stages = BracketTables(public, bracket_state), Stages(bracket_state.bracket)

        def shown(node: Node) -> dict[str, Any]:
            table = tables.table(node)
            chairs = [
                vars(each) | {"player": _player(public, each.player)} for each in table.chairs
            ]
            more = {"stage": stages.name(node), "provisional": public.drawn_bracket is None}
            return node._asdict() | vars(table) | more | {"chairs": chairs}

        return self.page_of(
            bracket_state.bracket.nodes, BracketTableSerializer, lambda page: [*map(shown, page)]
        )


urlpatterns = [
    path("tournaments/<int:pk>/rounds/", RoundsView.as_view()),
    path("tournaments/<int:pk>/rounds/<int:number>/tables/", RoundTablesView.as_view()),
    path("tournaments/<int:pk>/bracket/", BracketView.as_view()),
]
