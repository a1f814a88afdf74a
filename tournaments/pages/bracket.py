"""Lays a bracket out on a grid, with a column for each round.

A table is placed beside the tables that feed it, which are those that send it a player.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from tournaments.formats.brackets.bracket import Node, Side
from tournaments.formats.brackets.bracket_state import BracketState
from tournaments.pages.bracket_tables import BracketTable, BracketTables
from tournaments.pages.public_state import PublicState
from tournaments.pages.stages import Stages
from tournaments.results.snapshots import Spot

MAX_ROWS = 32
"""A bracket with more rows is shown in sections, each of which reaches to the final."""


@dataclass(frozen=True)
class Slot:
    """A table and its position on the grid."""

    table: BracketTable
    title: str | None
    """Set for a table that has a name in place of a number: a final, or the match for third."""
    rows: range
    """The rows of the grid that the table spans, counted from 1."""
    lines_from: list[Spot]
    """The tables in the same half that feed this one."""


@dataclass(frozen=True)
class Column:
    round: int
    title: str | None
    slots: list[Slot]
    is_current: bool


@dataclass(frozen=True)
class Half:
    """A whole bracket, or the upper or the lower of two."""

    key: str
    title: str | None
    columns: list[Column]
    is_tree: bool
    """Whether one player goes on from each table, so that connecting lines never cross."""
    page: Page[int]
    """The section of the half's rows that is shown."""


def layouts(public: PublicState) -> list["Layout"]:
    """Return the layout of each half of the bracket, or an empty list if there is no bracket."""
    return public.memoized("bracket", lambda: _layouts(public))


def _layouts(public: PublicState) -> list["Layout"]:
    if (bracket_state := public.bracket_state) is None:
        return []
    lower = [node for node in bracket_state.bracket.nodes if node.side is Side.LOWER]
    upper = [node for node in bracket_state.bracket.nodes if node.side is not Side.LOWER]
    parts = {"upper": upper, "lower": lower}
    return [Layout(bracket_state, key, nodes) for key, nodes in parts.items() if nodes]


def _current_round(public: PublicState, nodes: Sequence[Node]) -> int:
    """Return the round in play, the next round during a break, or the last round at the end."""
    tournament = public.tournament
    now = tournament.round_number + bool(tournament.next_round_at)
    return min((node.round for node in nodes if node.round >= now), default=nodes[-1].round)


def _spot(node: Node) -> Spot:
    return node.round, node.number


class Layout:
    """The positions of the tables in one half of a bracket. All viewers and languages share it."""

    def __init__(self, bracket_state: BracketState, key: str, nodes: Sequence[Node]) -> None:
        self.key, self._bracket_state, self._stages = (
            key,
            bracket_state,
            Stages(bracket_state.bracket),
        )
        self._nodes = {_spot(node): node for node in nodes}
        self._rounds = [list(each) for _, each in groupby(nodes, attrgetter("round"))]
        self._feeders = {_spot(node): self._feeding(node) for node in nodes}
        self.is_tree = all(node.advancing == 1 for node in nodes)
        self._rows: dict[Spot, range] = {}
        self._height = self._grow_tree() if self.is_tree else self._spread_evenly()

    def _feeding(self, node: Node) -> list[Spot]:
        sources = node.sources[-1:] if node.side is Side.SECOND_FINAL else node.sources
        earlier = ((self._nodes.get((s.round, s.number)), s.place) for s in sources)
        return sorted({_spot(n) for n, place in earlier if n and place <= n.advancing})

    def _grow_tree(self) -> int:
        feeding = {spot for feeders in self._feeders.values() for spot in feeders}
        height = 0
        for root in (spot for spot in self._nodes if spot not in feeding):
            height = self._grow(root, height)
        return height

    def _grow(self, spot: Spot, top: int) -> int:
        bottom = top
        for feeder in self._feeders[spot]:
            bottom = self._grow(feeder, bottom)
        self._rows[spot] = range(top, max(bottom, top + 1))
        return self._rows[spot].stop

    def _spread_evenly(self) -> int:
        height = max(map(len, self._rounds))
        for nodes in self._rounds:
            for at, node in enumerate(nodes):
                top, bottom = (edge * height // len(nodes) for edge in (at, at + 1))
                self._rows[_spot(node)] = range(top, bottom)
        return height

    def section_of(self, public: PublicState, player: int | None) -> int:
        """Return the number of the section that holds a player's furthest table, or else 1."""
        node = (
            public.memoized("furthest", self._bracket_state.furthest).get(player)
            if player
            else None
        )
        rows = self._rows.get(_spot(node)) if node else None
        return rows.start // MAX_ROWS + 1 if rows else 1

    def half(self, public: PublicState, section: str) -> Half:
        # The orphan is the match for third.
        sections = Paginator(range(self._height), MAX_ROWS, orphans=1)
        page, is_alone = sections.get_page(section), len(layouts(public)) == 1
        title = _("Upper bracket") if self.key == "upper" else _("Lower bracket")
        columns = self._columns(public, page)
        return Half(self.key, None if is_alone else title, columns, self.is_tree, page)

    def _columns(self, public: PublicState, page: Page[int]) -> list[Column]:
        tables, stages = BracketTables(public, self._bracket_state), self._stages
        current = _current_round(public, [nodes[0] for nodes in self._rounds])
        top, bottom = page.start_index() - 1, page.end_index()
        shown = {
            spot: tables.table(self._nodes[spot])
            for spot, rows in self._rows.items()
            if rows.start < bottom and rows.stop > top
        }

        def slot(node: Node) -> Slot:
            table, rows = shown[_spot(node)], self._rows[_spot(node)]
            feeders = [spot for spot in self._feeders[_spot(node)] if spot in shown]
            title = stages.title(node) if node.side not in (Side.MAIN, Side.LOWER) else None
            clipped = range(max(rows.start, top) - top + 1, min(rows.stop, bottom) - top + 1)
            return Slot(table, title, clipped, feeders)

        return [
            Column(nodes[0].round, stages.title(nodes[0]), slots, nodes[0].round == current)
            for nodes in self._rounds
            if (slots := [slot(node) for node in nodes if _spot(node) in shown])
        ]
