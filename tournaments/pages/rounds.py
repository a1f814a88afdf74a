"""The tables of one round: played, playing or planned."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter

from django.core.paginator import Page, Paginator
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.formats.state import MatchState, Result
from tournaments.pages.public_state import PublicState, has_result
from tournaments.pages.stages import Stage
from tournaments.pages.titles import stage_of_table
from tournaments.rulings.overlay import MatchKey

PAGE_SIZE = 24


@dataclass(frozen=True)
class Line:
    """One player's line on a tile."""

    name: str | None
    """None for a bot that only fills a chair."""
    result: Result
    is_placed_by_tricks: bool = False
    filler: str = ""
    """The name of the bot that only fills the chair."""


@dataclass(frozen=True)
class Tile:
    """One table, or one shoot-out, in the list of a round's tables."""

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
    stage: Stage | None = None

    @property
    def title(self) -> str:
        if self.stage:
            return self.stage.table_name(self.number)
        return _("Table %(number)s") % {"number": self.number}

    @property
    def shows_places(self) -> bool:
        return self.is_finished and not (self.is_walkover or self.is_void)

    @property
    def state_label(self) -> str:
        """The badge of a tile that has no live table to show."""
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


def tables(public: PublicState, query: Mapping[str, str]) -> Tables | None:
    if not (latest := len(public.state.rounds)):
        return None
    number, page = _chosen(public, query)
    tiles = [tile for match in page for tile in _tiles(public, match)]
    return Tables(number, tiles, page, latest, range(1, len(public.seatings) + 1))


def own_tiles(public: PublicState, player: int, query: Mapping[str, str]) -> list[Tile]:
    """Return the tiles of the player's table if the requested page lacks them."""
    if not public.state.rounds:
        return []
    number, page = _chosen(public, query)
    match = public.match_of(player, number)
    return [*_tiles(public, match)] if match and match not in page else []


def chosen_round(param: str | None, last: int, default: int) -> int:
    """Return the round from 1 to `last` that a query parameter names, or else `default`."""
    return next((number for number in range(1, last + 1) if str(number) == param), default)


def _chosen(public: PublicState, query: Mapping[str, str]) -> tuple[int, Page[MatchState]]:
    number = chosen_round(
        query.get("round"), len(public.seatings), default=len(public.state.rounds)
    )
    return number, Paginator(public.matches_in(number), PAGE_SIZE).get_page(query.get("tables"))


def line(public: PublicState, match: MatchState, chair: int) -> Line:
    result = match.results[chair]
    if result.player is None:
        bot = public.fillers.get((match.round, match.number, chair))
        return Line(None, result, filler=bot.shown_name if bot else "")
    return Line(public.name(result.player), result)


def _tiles(public: PublicState, match: MatchState) -> Iterator[Tile]:
    def in_order(lines: list[Line], is_finished: bool) -> list[Line]:
        lines = sorted(lines, key=attrgetter("result.place")) if is_finished else lines
        table = [each.result for each in lines]
        return [replace(n, is_placed_by_tricks=n.result.is_placed_by_tricks(table)) for n in lines]

    stage = stage_of_table(public.tournament, match.round, match.number)
    is_over, is_playing = has_result(match), public.is_playing(match)
    yield Tile(
        match.number,
        public.table(match),
        in_order([line(public, match, at) for at in range(len(match.results))], is_over),
        is_over,
        is_playing and not is_over,
        is_planned=match.round > len(public.state.rounds),
        is_in_person=public.tournament.is_in_person,
        is_walkover=match.is_walkover,
        is_void=match.is_void,
        stage=stage,
    )
    if match.shootout:
        lines = [Line(public.name(r.player), r) for r in match.shootout_results if r.player]
        yield Tile(
            match.number,
            public.shootout(match),
            in_order(lines, match.is_finished),
            match.is_finished,
            is_playing,
            is_in_person=public.tournament.is_in_person,
            is_walkover=len(lines) == 1,
            is_shootout=True,
            is_void=public.snapshot.is_void(MatchKey(match.round, match.number, is_shootout=True)),
            stage=stage,
        )
