"""Describes each table of a bracket: who sits or will sit there, and how they finished."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from tournaments.formats.brackets.bracket import Node, Side, Source
from tournaments.formats.brackets.bracket_state import BracketState
from tournaments.formats.brackets.ties import tied_at_the_cut
from tournaments.formats.state import MatchState
from tournaments.pages.public_state import PublicState, has_result

ORDINALS = [
    pgettext_lazy("place at a table", "1st"),
    pgettext_lazy("place at a table", "2nd"),
    pgettext_lazy("place at a table", "3rd"),
    pgettext_lazy("place at a table", "4th"),
    pgettext_lazy("place at a table", "5th"),
    pgettext_lazy("place at a table", "6th"),
    pgettext_lazy("place at a table", "7th"),
]


@dataclass
class Chair:
    name: str
    """The player's name, or a placeholder such as "Winner of R1 table 2"."""
    player: int | None = None
    seed: int | None = None
    chips: int | None = None
    goes_on: bool = False
    is_out: bool = False
    remarks: list[str] = field(default_factory=list)
    face: Player | None = None


@dataclass(frozen=True)
class BracketTable:
    node: Node
    chairs: list[Chair]
    code: str | None = None
    shootout: str | None = None
    is_playing: bool = False
    remark: str = ""


class BracketTables:
    """Builds the `BracketTable` for any node of a tournament's bracket."""

    def __init__(self, public: PublicState, bracket_state: BracketState) -> None:
        self._public, self._bracket_state = public, bracket_state
        self._nodes = {(node.round, node.number): node for node in bracket_state.bracket.nodes}
        self._played = len(public.state.rounds)
        # A playoff's seeds come from standings, which mean nothing before the first result.
        self._knows_seeds = public.has_places or not public.tournament.has_points

    def table(self, node: Node) -> BracketTable:
        public, match = self._public, self._bracket_state.match(node)
        chairs = self._seated(node, match) if match else self._expected(node)
        if match is None:
            return BracketTable(node, chairs, remark=self._why_unplayed(node))
        return BracketTable(
            node,
            chairs,
            code=public.table(match),
            shootout=public.shootout(match),
            is_playing=public.is_playing(match),
            remark=_("walkover") if match.is_walkover else _("voided") if match.is_void else "",
        )

    def _why_unplayed(self, node: Node) -> str:
        if node.side is Side.SECOND_FINAL and not self._bracket_state.holders(node):
            return _("not needed") if self._is_decided(node.sources[-1]) else _("if needed")
        return _("not played") if node.round <= self._played or self._is_over else ""

    @property
    def _is_over(self) -> bool:
        return self._public.tournament.ended_at is not None

    def _expected(self, node: Node) -> list[Chair]:
        if node.side is Side.SECOND_FINAL:
            return [self._chair(node, player) for player in self._bracket_state.holders(node)]
        return [self._from(source, node) for source in node.sources]

    def _from(self, source: Source, node: Node) -> Chair:
        if source.is_seed and not self._knows_seeds:
            name = _("Place %(number)s in the Swiss rounds") % {"number": source.place}
            return Chair(name, seed=source.place)
        if (player := self._bracket_state.holder(source)) is None:
            return Chair(self._placeholder(source, node))
        if node.round <= self._played:
            return self._missed(node, player)
        chair = self._chair(node, player)
        if self._public.entries[player].is_disqualified:
            chair.is_out = True
            chair.remarks.append(_("disqualified"))
        elif self._public.entries[player].retired_at:
            chair.remarks.append(_("retired"))
        return chair

    def _placeholder(self, source: Source, node: Node) -> str:
        if self._is_decided(source):
            is_open = node.round > self._played and not self._is_over
            return _("Best of those eliminated") if is_open else _("Nobody")
        if len(self._nodes[source.round, source.number].sources) > 2:
            text = _("%(place)s at R%(round)s table %(number)s")
        elif source.place == 1:
            text = _("Winner of R%(round)s table %(number)s")
        else:
            text = _("Loser of R%(round)s table %(number)s")
        return text % (source._asdict() | {"place": ORDINALS[source.place - 1]})

    def _is_decided(self, source: Source) -> bool:
        match = self._bracket_state.match(self._nodes[source.round, source.number])
        return match.is_finished if match else source.round <= self._played

    def _seated(self, node: Node, match: MatchState) -> list[Chair]:
        bracket_state = self._bracket_state
        places, holders = bracket_state.places(node), bracket_state.holders(node)
        results = {result.player: result for result in match.results}
        order = list(places) or sorted(
            match.players, key=lambda player: (results[player].place, bracket_state.seeds[player])
        )
        chairs = {player: self._chair(node, player) for player in order}
        for player, chair in chairs.items():
            result = results[player]
            if has_result(match) and not (match.is_walkover or match.is_void):
                chair.chips = result.chips
            if places:
                chair.goes_on = player in bracket_state.outcome(node)[: node.advancing]
                chair.is_out = not chair.goes_on
            if result.is_placed_by_tricks(match.results):
                chair.remarks.append(_("tricks: %(tricks)s") % {"tricks": result.tricks})
            if player not in holders:
                chair.remarks.append(_("called up"))
            if result.absent:
                chair.remarks.append(_("absent"))
        for player, remark in _settled_ties(match, order):
            chairs[player].remarks.append(remark)
        missing = [self._missed(node, player) for player in holders if player not in chairs]
        return [*chairs.values(), *missing]

    def _chair(self, node: Node, player: int) -> Chair:
        seed = self._bracket_state.seeds[player]
        had_a_bye = Source.seed(seed) in node.sources and node.round > self._first_round
        face, remarks = self._public.entries[player].player, [_("bye")] if had_a_bye else []
        return Chair(self._public.name(player), player, seed, remarks=remarks, face=face)

    def _missed(self, node: Node, player: int) -> Chair:
        return replace(self._chair(node, player), is_out=True, remarks=[_("did not play")])

    @property
    def _first_round(self) -> int:
        return self._bracket_state.bracket.nodes[0].round


def _settled_ties(match: MatchState, order: list[int]) -> Iterator[tuple[int, str]]:
    """For players tied at the cut, yield a remark on how the tie was or will be settled."""
    tied = tied_at_the_cut(match) if has_result(match) else []
    if not match.is_finished:
        yield from ((player, _("in the shoot-out")) for player in tied)
        return
    going_on = order[: match.advancing]
    showing = {player: match.shootout.get(player, len(tied) + 1) for player in tied}
    to_beat = min((showing[player] for player in tied if player not in going_on), default=None)
    for player in tied:
        if player in going_on and to_beat is not None:
            yield player, _("by shoot-out") if showing[player] < to_beat else _("on seed")
