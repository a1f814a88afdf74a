"""A single-elimination bracket, at tables of any size."""

from collections.abc import Iterator, Mapping
from random import Random

from games.rules.hand import MIN_PLAYERS
from tournaments.formats.base import Format, Objection, gettext_noop
from tournaments.formats.brackets import layouts
from tournaments.formats.brackets.bracket import Bracket, Node, Side
from tournaments.formats.brackets.bracket_state import BracketState
from tournaments.formats.ranking import Criterion, Merits
from tournaments.formats.state import Draw, FormatSettings, TournamentState


class Knockout(Format):
    """The stored plan is the bracket, which is fixed at the first draw."""

    key = "knockout"
    name = gettext_noop("Knockout")
    gist = gettext_noop("The best at each table go on, and the rest are out.")
    summary = gettext_noop(
        "The best at each table go on, and the rest are out. Seeds go by rating, and the top seeds"
        " get the smaller tables. Players who tie for the last place that goes on play a shoot-out"
        " of one rotation. If they tie again, the higher seed goes on."
    )
    settings = frozenset({"advancing", "third_place", "no_larger"})

    def nodes(self, players: int, settings: FormatSettings) -> list[Node]:
        return layouts.single(players, settings)

    def bracket(self, state: TournamentState) -> Bracket | None:
        if state.plan:
            return Bracket.from_json(state.plan)
        seeds = state.expected
        if len(seeds) < MIN_PLAYERS:
            return None
        return Bracket(self.nodes(len(seeds), state.format_settings), seeds).keeping_apart(
            state.apart
        )

    def draw(self, state: TournamentState, rng: Random) -> Draw | None:
        if bracket_state := self.bracket_state(state):
            order = [rank.player for rank in self.ranking(state)]
            return Draw(
                bracket_state.next_round(order, rng), bracket_state.fixing_next_round().to_json()
            )
        return None

    def length(self, state: TournamentState) -> int:
        if (bracket := self.bracket(state)) is None:
            return 0
        if state.plan:
            return BracketState(bracket, state).last_round
        return max(node.round for node in bracket.nodes if node.side is not Side.SECOND_FINAL)

    def objections(self, settings: FormatSettings) -> Iterator[Objection]:
        if settings.top >= settings.table_size:
            yield Objection(
                "advancing", gettext_noop("Fewer must go on than sit at a table, or nobody is out.")
            )
        if settings.third_place and settings.table_size > 2:
            yield Objection(
                "third_place",
                gettext_noop(
                    "This is for tables of two. A larger final decides third place itself."
                ),
            )

    def is_for_points(self, settings: FormatSettings, round_number: int) -> bool:
        return False

    def merits(self, state: TournamentState) -> Mapping[Criterion, Merits]:
        return BracketState(Bracket.from_json(state.plan), state).merits() if state.plan else {}
