"""What a round or a table is called: "Final" where a bracket names it, and otherwise its number.

This serves pages that do not read the tournament's results, such as a table's or a replay's.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, cast

from django.core.cache import caches
from django.utils.translation import gettext as _

from tournaments.formats.brackets.bracket import Bracket
from tournaments.models import Match, Plan, Tournament
from tournaments.pages.stages import Stage, Stages


class _Named(NamedTuple):
    tables: dict[tuple[int, int], Stage]
    rounds: Mapping[int, Stage]
    """A round in which an upper and a lower bracket both play has no one name."""


def stage_of_round(tournament: Tournament, number: int) -> Stage | None:
    if tournament.format_rules.is_for_points(tournament.format_settings, number):
        return None
    if tournament.plan_id is None:  # a playoff that has yet to be drawn
        return Stage.FINAL if number == tournament.rounds_planned else None
    return _named(tournament).rounds.get(number)


def stage_of_table(tournament: Tournament, round_number: int, number: int) -> Stage | None:
    return stages_of_tables(tournament).get((round_number, number))


def stages_of_tables(tournament: Tournament) -> Mapping[tuple[int, int], Stage]:
    """By round and table number. A process's first call reads the whole bracket, and keeps it."""
    has_bracket = tournament.plan_id and "advancing" in tournament.format_rules.settings
    return _named(tournament).tables if has_bracket else {}


def stage_of_match(match: Match) -> Stage | None:
    return stage_of_table(match.round.tournament, match.round.number, match.number)


def round_title(tournament: Tournament, number: int) -> str:
    if stage := stage_of_round(tournament, number):
        return stage.round_name
    return _("Round %(number)s") % {"number": number}


def table_title(tournament: Tournament, round_number: int, number: int) -> str:
    if stage := stage_of_table(tournament, round_number, number):
        return stage.table_name(number)
    return _("Round %(round)s, table %(number)s") % {"round": round_number, "number": number}


def match_title(match: Match) -> str:
    return table_title(match.round.tournament, match.round.number, match.number)


def _named(tournament: Tournament) -> _Named:
    # A plan never changes. The seed is in the key because a restore reuses ids.
    key = f"stages:{tournament.plan_id}:{tournament.lot_seed}"
    return cast(_Named, caches["pages"].get_or_set(key, lambda: _read(tournament.plan_id or 0)))


def _read(plan_id: int) -> _Named:
    bracket = Bracket.from_json(Plan.objects.get(pk=plan_id).content)
    stages, tables, in_round = Stages(bracket), {}, defaultdict(set)
    for node in bracket.nodes:
        if stage := stages.stage(node):
            tables[node.round, node.number] = stage
        if stage is not Stage.THIRD_PLACE:
            in_round[node.round].add(stage)
    rounds = {number: only for number, (only, *others) in in_round.items() if only and not others}
    return _Named(tables, rounds)
