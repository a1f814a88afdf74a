"""The names of a bracket's rounds, and how far each player has got."""

from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.translation import gettext as _

from tournaments.formats.brackets.bracket import Bracket, Node, Side
from tournaments.formats.brackets.bracket_state import BracketState
from tournaments.formats.state import TournamentState


class Stage(StrEnum):
    """A part of a bracket that has a name. Notices store these values."""

    FINAL = auto()
    SECOND_FINAL = auto()
    THIRD_PLACE = auto()
    SEMI_FINAL = auto()
    QUARTER_FINAL = auto()
    UPPER_FINAL = auto()
    UPPER_SEMI_FINAL = auto()
    LOWER_FINAL = auto()

    @property
    def round_name(self) -> str:
        return {
            Stage.FINAL: _("Final"),
            Stage.SECOND_FINAL: _("Second final"),
            Stage.THIRD_PLACE: _("Match for third"),
            Stage.SEMI_FINAL: _("Semi-finals"),
            Stage.QUARTER_FINAL: _("Quarter-finals"),
            Stage.UPPER_FINAL: _("Upper final"),
            Stage.UPPER_SEMI_FINAL: _("Upper semi-finals"),
            Stage.LOWER_FINAL: _("Lower final"),
        }[self]

    def table_name(self, number: int) -> str:
        """Name one table of this stage. It needs its number only where there can be several."""
        numbered = {
            Stage.SEMI_FINAL: _("Semi-final, table %(number)s"),
            Stage.QUARTER_FINAL: _("Quarter-final, table %(number)s"),
            Stage.UPPER_SEMI_FINAL: _("Upper semi-final, table %(number)s"),
        }
        return numbered[self] % {"number": number} if self in numbered else self.round_name


class Stages:
    def __init__(self, bracket: Bracket) -> None:
        self._last = {node.side: node.round for node in bracket.nodes}
        self.is_double = Side.SECOND_FINAL in self._last

    def stage(self, node: Node) -> Stage | None:
        if self.is_double:
            from_the_end = {
                Side.MAIN: [Stage.UPPER_FINAL, Stage.UPPER_SEMI_FINAL],
                Side.LOWER: [Stage.LOWER_FINAL],
            }
        else:
            from_the_end = {Side.MAIN: [Stage.SEMI_FINAL, Stage.QUARTER_FINAL]}
        from_the_end |= {
            Side.FINAL: [Stage.FINAL],
            Side.SECOND_FINAL: [Stage.SECOND_FINAL],
            Side.THIRD_PLACE: [Stage.THIRD_PLACE],
        }
        return dict(enumerate(from_the_end[node.side])).get(self._last[node.side] - node.round)

    def title(self, node: Node) -> str | None:
        """Return the name of the node's round, such as "Final", or None if it has only a number."""
        return stage.round_name if (stage := self.stage(node)) else None

    def name(self, node: Node) -> str:
        numbered = (
            _("Lower bracket, round %(number)s")
            if node.side is Side.LOWER
            else _("Round %(number)s")
        )
        return self.title(node) or numbered % {"number": node.round}


@dataclass(frozen=True)
class BracketPosition:
    """How far a player has got in a bracket."""

    node: Node
    """The last table at which they played, or earned a chair."""
    is_out: bool
    was_beaten: bool
    """Whether they lost at a table and were not absent, and so may get an absent player's chair."""


def bracket_positions(
    bracket_state: BracketState, state: TournamentState
) -> dict[int, BracketPosition]:
    still_in, beaten = bracket_state.still_in(), bracket_state.beaten() - state.disqualified
    return {
        player: BracketPosition(node, is_out=player not in still_in, was_beaten=player in beaten)
        for player, node in bracket_state.furthest().items()
    }
