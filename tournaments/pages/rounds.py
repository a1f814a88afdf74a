"""The tables of one round: played, playing or planned."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter

from django.core.paginator import Page
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.formats.state import MatchState, Result
from tournaments.pages.paging import chosen, page_of
from tournaments.pages.scene import Scene, has_result
from tournaments.rulings.overlay import Where

PAGE = 24


@dataclass(frozen=True)
class Line:
    name: str | None
    """Empty for a bot that only fills a chair."""
    result: Result
    is_placed_by_tricks: bool = False
    filler: str = ""
    """That bot's name."""


@dataclass(frozen=True)
class Tile:
    number: int
    code: str | None
    lines: list[Line]
    is_finished: bool
    is_playing: bool
    is_planned: bool = False
    is_in_person: bool = False
    is_walkover: bool = False
    is_shootout: bool = False
    is_void: bool = False

    @property
    def shows_places(self) -> bool:
        return self.is_finished and not (self.is_walkover or self.is_void)

    @property
    def state_label(self) -> str:
        """For a tile with no live table to show."""
        if self.is_walkover or self.is_void:
            return str(capfirst(_("walkover") if self.is_walkover else _("voided")))
        if self.is_finished:
            return _("Finished")
        if self.is_playing:
            return _("Playing now") if self.is_in_person else pgettext("a table", "Opening")
        return _("Planned") if self.is_planned else _("Cancelled")


@dataclass(frozen=True)
class Tables:
    round: int
    tiles: list[Tile]
    page: Page[MatchState]
    latest: int
    """The latest round to have been seated."""
    numbers: range

    @property
    def is_planned(self) -> bool:
        return self.round > self.latest

    @property
    def is_playing(self) -> bool:
        return any(tile.is_playing for tile in self.tiles)


def tables(scene: Scene, asked: Mapping[str, str]) -> Tables | None:
    if not (latest := len(scene.event.rounds)):
        return None
    number, page = _chosen(scene, asked)
    tiles = [tile for meeting in page for tile in _tiles(scene, meeting)]
    return Tables(number, tiles, page, latest, range(1, len(scene.seatings) + 1))


def own_tiles(scene: Scene, player: int, asked: Mapping[str, str]) -> list[Tile]:
    """Those of a player's table, if it is on another page."""
    if not scene.event.rounds:
        return []
    number, page = _chosen(scene, asked)
    meeting = scene.meeting_of(player, number)
    return [*_tiles(scene, meeting)] if meeting and meeting not in page else []


def _chosen(scene: Scene, asked: Mapping[str, str]) -> tuple[int, Page[MatchState]]:
    number = chosen(asked.get("round"), len(scene.seatings), default=len(scene.event.rounds))
    return number, page_of(scene.meetings_in(number), PAGE, asked.get("tables"))


def line(scene: Scene, meeting: MatchState, chair: int) -> Line:
    result = meeting.results[chair]
    if result.player is None:
        name = scene.fillers.get((meeting.round, meeting.number, chair), "")
        return Line(None, result, filler=name)
    return Line(scene.name(result.player), result)


def _tiles(scene: Scene, meeting: MatchState) -> Iterator[Tile]:
    def in_order(lines: list[Line], is_finished: bool) -> list[Line]:
        lines = sorted(lines, key=attrgetter("result.place")) if is_finished else lines
        table = [each.result for each in lines]
        return [replace(n, is_placed_by_tricks=n.result.is_placed_by_tricks(table)) for n in lines]

    is_over, is_playing = has_result(meeting), scene.is_playing(meeting)
    yield Tile(
        meeting.number,
        scene.table(meeting),
        in_order([line(scene, meeting, at) for at in range(len(meeting.results))], is_over),
        is_over,
        is_playing and not is_over,
        is_planned=meeting.round > len(scene.event.rounds),
        is_in_person=scene.tournament.is_in_person,
        is_walkover=meeting.is_walkover,
        is_void=meeting.is_void,
    )
    if meeting.shootout:
        lines = [Line(scene.name(r.player), r) for r in meeting.shootout_results if r.player]
        yield Tile(
            meeting.number,
            scene.shootout(meeting),
            in_order(lines, meeting.is_finished),
            meeting.is_finished,
            is_playing,
            is_in_person=scene.tournament.is_in_person,
            is_walkover=len(lines) == 1,
            is_shootout=True,
            is_void=scene.taken.is_void(Where(meeting.round, meeting.number, is_shootout=True)),
        )
