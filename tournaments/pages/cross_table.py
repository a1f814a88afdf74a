"""Players against players: how each of their meetings went, and when they meet next."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from django.core.paginator import Page

from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.state import MatchState, Result
from tournaments.pages.paging import page_of
from tournaments.pages.scene import Scene
from tournaments.standings import Standing

SIDE = 32
"""The most rows or columns at a time."""

Outcome = Literal["above", "level", "below", "playing", "planned"]


@dataclass(frozen=True)
class Mark:
    round: int
    outcome: Outcome
    table: str | None


@dataclass(frozen=True)
class Heading:
    number: int
    player: int
    name: str


Row = tuple[Heading, list[list[Mark] | None]]
"""A player has no cell against themselves."""


@dataclass(frozen=True)
class CrossTable:
    columns: list[Heading]
    rows: list[Row]
    columns_page: Page[Standing]
    rows_page: Page[Standing]


def is_shown(scene: Scene) -> bool:
    """For rounds scored by place. A large Swiss has none, since most of its cells are empty."""
    tournament, format_rules = scene.tournament, scene.tournament.format_rules
    is_by_place = tournament.has_points and not format_rules.shares_deals
    is_dense = len(scene.entries) <= SIDE or isinstance(format_rules, RoundRobin)
    return bool(scene.event.rounds) and is_by_place and is_dense


def cross_table(scene: Scene, asked: Mapping[str, str]) -> CrossTable:
    down, across = _pages(scene, asked)
    columns = [_heading(scene, standing) for standing in across]
    rows = [_row(scene, _heading(scene, standing), columns) for standing in down]
    return CrossTable(columns, rows, across, down)


def own_rows(scene: Scene, player: int, asked: Mapping[str, str]) -> list[Row]:
    """A player's row, if it is on another page."""
    down, across = _pages(scene, asked)
    if any(standing.entry.pk == player for standing in down):
        return []
    own = _heading(scene, scene.in_order[scene.index_of[player]])
    return [_row(scene, own, [_heading(scene, standing) for standing in across])]


def _pages(scene: Scene, asked: Mapping[str, str]) -> list[Page[Standing]]:
    return [page_of(scene.standings, SIDE, asked.get(key)) for key in ("down", "across")]


def _heading(scene: Scene, standing: Standing) -> Heading:
    player = standing.entry.pk
    number = standing.place if scene.has_places else scene.index_of[player] + 1
    return Heading(number, player, scene.name(player))


def _row(scene: Scene, heading: Heading, columns: list[Heading]) -> Row:
    marks: dict[int | None, list[Mark]] = defaultdict(list)
    for number in range(1, len(scene.seatings) + 1):
        if scene.is_for_points(number) and (meeting := scene.meeting_of(heading.player, number)):
            own = next(each for each in meeting.results if each.player == heading.player)
            for other in meeting.results:
                if outcome := _outcome(scene, meeting, own, other):
                    marks[other.player].append(Mark(meeting.round, outcome, scene.table(meeting)))
    return heading, [None if other == heading else marks[other.player] for other in columns]


def _outcome(scene: Scene, meeting: MatchState, one: Result, other: Result) -> Outcome | None:
    if scene.is_playing(meeting):
        return "playing"
    if not meeting.is_finished:
        return "planned" if scene.tournament.is_running else None
    if one.absent or one.place > other.place:
        return "below"
    return "level" if one.place == other.place else "above"
