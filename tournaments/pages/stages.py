"""The names of a bracket's rounds, and how far each player has got."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.formats.brackets.bracket import Bracket, Node, Side
from tournaments.formats.brackets.bracket_state import BracketState
from tournaments.formats.state import TournamentState


class Stages:
    def __init__(self, bracket: Bracket) -> None:
        self._last = {node.side: node.round for node in bracket.nodes}
        self.is_double = Side.SECOND_FINAL in self._last

    def title(self, node: Node) -> str | None:
        """Return the name of the node's round, such as "Final", or None if it has only a number."""
        if self.is_double:
            names = {
                Side.MAIN: [_("Upper final"), _("Upper semi-finals")],
                Side.LOWER: [_("Lower final")],
            }
        else:
            names = {Side.MAIN: [_("Semi-finals"), _("Quarter-finals")]}
        names |= {
            Side.FINAL: [_("Final")],
            Side.SECOND_FINAL: [_("Second final")],
            Side.THIRD_PLACE: [_("Match for third")],
        }
        return dict(enumerate(names[node.side])).get(self._last[node.side] - node.round)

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
