"""The tables of one round: played, playing or planned."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from django.core.paginator import Page
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.display.paging import Excerpt, chosen, excerpt
from tournaments.display.scene import Scene, has_result, shared
from tournaments.formats.event import Meeting, Result
from tournaments.models import Placing
from tournaments.rulings.overlay import Where

PAGE = 24


@dataclass(frozen=True)
class Line:
    name: str | None
    """Empty for a bot that only fills a chair."""
    result: Result
    is_mine: bool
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
    def is_mine(self) -> bool:
        return any(line.is_mine for line in self.lines)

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
    page: Page[Meeting]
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
    rounds, latest = [*scene.event.rounds, *scene.planned], len(scene.event.rounds)
    if not latest:
        return None
    number = chosen(asked.get("round"), len(rounds), default=latest)
    shown = some_of(scene, rounds[number - 1], asked.get("tables"))
    tiles = [tile for meeting in shown.items for tile in _tiles(scene, meeting)]
    return Tables(number, tiles, shown.page, latest, range(1, len(rounds) + 1))


def some_of(scene: Scene, meetings: Sequence[Meeting], asked: str | None) -> Excerpt[Meeting]:
    return excerpt(meetings, PAGE, asked, lambda meeting: scene.me in meeting.players)


def line(scene: Scene, meeting: Meeting, chair: int) -> Line:
    result = meeting.results[chair]
    if result.player is None:
        name = _fillers(scene).get((meeting.round, meeting.number, chair), "")
        return Line(None, result, is_mine=False, filler=name)
    return _entrant(scene, result.player, result)


def _entrant(scene: Scene, player: int, result: Result) -> Line:
    return Line(scene.name(player), result, player == scene.me)


@shared
def _fillers(scene: Scene) -> dict[tuple[int, int, int], str]:
    """Their names, by round, table and chair."""
    placings = Placing.objects.filter(round__tournament=scene.tournament, entry=None)
    rows = placings.values_list("round__number", "match__number", "chair", "player__name")
    return {(round_, table, chair): name for round_, table, chair, name in rows}


def _tiles(scene: Scene, meeting: Meeting) -> Iterator[Tile]:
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
        lines = [_entrant(scene, r.player, r) for r in meeting.shootout_results if r.player]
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
