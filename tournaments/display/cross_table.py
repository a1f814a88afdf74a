"""Players against players: how each of their meetings went, and when they meet next."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, permutations
from typing import Literal

from django.core.paginator import Page, Paginator

from tournaments.display.paging import excerpt
from tournaments.display.scene import Scene
from tournaments.formats.event import Meeting, Result
from tournaments.formats.round_robin import RoundRobin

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
    is_mine: bool


@dataclass(frozen=True)
class CrossTable:
    columns: Page[Heading]
    rows: list[tuple[Heading, list[list[Mark] | None]]]
    """A player has no cell against themselves."""
    rows_page: Page[Heading]


def cross_table(scene: Scene, asked: Mapping[str, str]) -> CrossTable | None:
    """For rounds scored by place. A large Swiss has none, since most of its cells are empty."""
    if (
        not scene.event.rounds
        or not scene.tournament.has_points
        or scene.tournament.system.shares_deals
    ):
        return None
    if len(scene.entries) > SIDE and not isinstance(scene.tournament.system, RoundRobin):
        return None
    everybody = [
        Heading(number, row.entry.pk, row.entry.player.labelled_name, row.entry.pk == scene.me)
        for number, row in enumerate(scene.standings, start=1)
    ]
    down = excerpt(everybody, SIDE, asked.get("down"), lambda heading: heading.is_mine)
    across = Paginator(everybody, SIDE).get_page(asked.get("across"))
    marks = _marks(scene, {heading.player for heading in down.items})
    rows = [
        (one, [None if one is other else marks[one.player, other.player] for other in across])
        for one in down.items
    ]
    return CrossTable(across, rows, down.page)


def _marks(scene: Scene, players: set[int]) -> dict[tuple[int | None, int | None], list[Mark]]:
    marks: dict[tuple[int | None, int | None], list[Mark]] = defaultdict(list)
    for meeting in chain(scene.event.meetings, *scene.planned):
        if scene.is_for_points(meeting.round) and not players.isdisjoint(meeting.players):
            for one, other in permutations(meeting.results, 2):
                if outcome := _outcome(scene, meeting, one, other):
                    mark = Mark(meeting.round, outcome, scene.table(meeting))
                    marks[one.player, other.player].append(mark)
    return marks


def _outcome(scene: Scene, meeting: Meeting, one: Result, other: Result) -> Outcome | None:
    if scene.is_playing(meeting):
        return "playing"
    if not meeting.is_finished:
        return "planned" if scene.tournament.is_running else None
    if one.absent or one.place > other.place:
        return "below"
    return "level" if one.place == other.place else "above"
