"""Lays a bracket out: a column for each round, and rows that keep a table beside its feeders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from tournaments.display.bracket_tables import BracketTable, BracketTables
from tournaments.display.scene import Scene
from tournaments.display.stages import Stages
from tournaments.formats.brackets.bracket import Node, Side
from tournaments.formats.brackets.course import Course
from tournaments.snapshot import Spot

MOST_ROWS = 32
"""A taller bracket is shown in sections, each with its way to the final."""


@dataclass(frozen=True)
class Slot:
    table: BracketTable
    title: str | None
    """For a table that its column's heading does not cover."""
    rows: range
    """Lines of the grid, from 1."""
    lines_from: list[Spot]
    own_line_from: Spot | None
    """The table from which the viewer came to this one."""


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
    """One goes on from each table, so lines can join them all without crossing."""
    page: Page[int]
    """Of its rows."""


def halves(scene: Scene, course: Course, asked: Mapping[str, str]) -> list[Half]:
    nodes, stages = course.bracket.nodes, Stages(course.bracket)
    lower = [node for node in nodes if node.side is Side.LOWER]
    upper = [node for node in nodes if node.side is not Side.LOWER]
    parts = [
        ("upper", _("Upper bracket") if lower else None, upper),
        ("lower", _("Lower bracket"), lower),
    ]
    tables = BracketTables(scene, course)
    mine = course.furthest().get(scene.me) if scene.me else None
    found = []
    for key, title, own in parts:
        if own:
            layout = _Layout(own)
            page = layout.section(asked.get(key), mine)
            columns = layout.columns(page, tables, stages, _current_round(scene, own))
            found.append(Half(key, title, columns, layout.is_tree, page))
    return found


def _current_round(scene: Scene, nodes: Sequence[Node]) -> int:
    """The round in play, in a break the one to come, and at the end the last."""
    tournament = scene.tournament
    now = tournament.round_number + bool(tournament.next_round_at)
    return min((node.round for node in nodes if node.round >= now), default=nodes[-1].round)


def _spot(node: Node) -> Spot:
    return node.round, node.number


class _Layout:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self._nodes = {_spot(node): node for node in nodes}
        self._rounds = [list(each) for _, each in groupby(nodes, attrgetter("round"))]
        self._feeders = {_spot(node): self._feeding(node) for node in nodes}
        self.is_tree = all(node.advancing == 1 for node in nodes)
        self._rows: dict[Spot, range] = {}
        self._height = self._grow_tree() if self.is_tree else self._spread_evenly()

    def _feeding(self, node: Node) -> list[Spot]:
        """The tables of this half that send somebody on to it."""
        sources = node.sources[-1:] if node.side is Side.SECOND_FINAL else node.sources
        earlier = ((self._nodes.get((s.round, s.number)), s.place) for s in sources)
        return sorted({_spot(n) for n, place in earlier if n and place <= n.advancing})

    def _grow_tree(self) -> int:
        def grow(spot: Spot, top: int) -> int:
            bottom = top
            for feeder in self._feeders[spot]:
                bottom = grow(feeder, bottom)
            self._rows[spot] = range(top, max(bottom, top + 1))
            return self._rows[spot].stop

        feeding = {spot for feeders in self._feeders.values() for spot in feeders}
        height = 0
        for root in (spot for spot in self._nodes if spot not in feeding):
            height = grow(root, height)
        return height

    def _spread_evenly(self) -> int:
        height = max(map(len, self._rounds))
        for nodes in self._rounds:
            for at, node in enumerate(nodes):
                top, bottom = (edge * height // len(nodes) for edge in (at, at + 1))
                self._rows[_spot(node)] = range(top, bottom)
        return height

    def section(self, asked: str | None, mine: Node | None) -> Page[int]:
        """The rows asked for, or else those that hold the viewer's table."""
        sections = Paginator(range(self._height), MOST_ROWS, orphans=1)  # the match for third
        own = self._rows.get(_spot(mine)) if mine else None
        return sections.get_page(asked or (own.start // MOST_ROWS + 1 if own else 1))

    def columns(
        self, page: Page[int], tables: BracketTables, stages: Stages, current: int
    ) -> list[Column]:
        top, bottom = page.start_index() - 1, page.end_index()
        shown = {
            spot: tables.table(self._nodes[spot])
            for spot, rows in self._rows.items()
            if rows.start < bottom and rows.stop > top
        }

        def slot(node: Node) -> Slot:
            table, rows = shown[_spot(node)], self._rows[_spot(node)]
            feeders = [spot for spot in self._feeders[_spot(node)] if spot in shown]
            own = [spot for spot in feeders if table.is_mine and shown[spot].sent_me_on]
            title = stages.title(node) if node.side is Side.THIRD_PLACE else None
            clipped = range(max(rows.start, top) - top + 1, min(rows.stop, bottom) - top + 1)
            return Slot(
                table, title, clipped, feeders if self.is_tree else own, min(own, default=None)
            )

        return [
            Column(nodes[0].round, stages.title(nodes[0]), slots, nodes[0].round == current)
            for nodes in self._rounds
            if (slots := [slot(node) for node in nodes if _spot(node) in shown])
        ]
