"""A finished round of duplicate, deal by deal: those who held the same cards, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from django.core.paginator import Page

from tournaments.formats.scoring import Points, points_by_deal
from tournaments.formats.state import MatchState
from tournaments.pages import rounds
from tournaments.pages.paging import chosen, page_of
from tournaments.pages.rounds import Line, line
from tournaments.pages.scene import Scene


class Deal(NamedTuple):
    chips: int
    points: Fraction | None
    """Empty for a bot that is not ranked."""


@dataclass(frozen=True)
class Holder:
    line: Line
    table_number: int
    chair: int
    code: str | None
    deals: list[Deal]
    points: Fraction | None


@dataclass(frozen=True)
class DealSheet:
    round: int
    numbers: range
    """Of the rounds that have a sheet."""
    deal_numbers: range
    chairs: list[list[Holder]]
    page: Page[MatchState]


def finished_rounds(scene: Scene) -> int:
    """How many have a sheet. Only the latest round can be unfinished."""
    played = scene.event.rounds
    if not (played and scene.tournament.format_rules.shares_deals):
        return 0
    return len(played) - any(not meeting.is_finished for meeting in played[-1])


def deal_sheet(scene: Scene, asked: Mapping[str, str]) -> DealSheet:
    number, page = _chosen(scene, asked)
    results = page[0].results
    chairs = [[_holder(scene, each, chair) for each in page] for chair in range(len(results))]
    numbers, deals = range(1, finished_rounds(scene) + 1), range(1, len(results[0].deals) + 1)
    return DealSheet(number, numbers, deals, chairs, page)


def own_holder(scene: Scene, player: int, asked: Mapping[str, str]) -> Holder | None:
    """A player's row, if it is on another page."""
    number, page = _chosen(scene, asked)
    meeting = scene.meeting_of(player, number)
    if meeting is None or meeting in page:
        return None
    return _holder(scene, meeting, [result.player for result in meeting.results].index(player))


def _chosen(scene: Scene, asked: Mapping[str, str]) -> tuple[int, Page[MatchState]]:
    last = finished_rounds(scene)
    number = chosen(asked.get("deals"), last, default=last)
    return number, page_of(scene.event.rounds[number - 1], rounds.PAGE, asked.get("holders"))


def _holder(scene: Scene, meeting: MatchState, chair: int) -> Holder:
    result = meeting.results[chair]

    def earned(points: Points) -> Fraction | None:
        return None if result.player is None else points[meeting.round, result.player]

    by_deal, totals = round_points(scene, meeting.round)
    deals = [*map(Deal, result.deals, map(earned, by_deal))]
    own = line(scene, meeting, chair)
    return Holder(own, meeting.number, chair, scene.table(meeting), deals, earned(totals))


def round_points(scene: Scene, number: int) -> tuple[list[Points], Points]:
    """For each deal of a finished round, and for all of them."""
    meetings = scene.event.rounds[number - 1]
    deals = range(len(meetings[0].results[0].deals))
    return scene.memoized(
        f"points of round {number}",
        lambda: ([_points_on(deal, meetings) for deal in deals], points_by_deal(meetings)),
    )


def _points_on(deal: int, meetings: Sequence[MatchState]) -> Points:
    """Scored as if it were the round's only deal, so that the sheet adds up to the standings."""
    return points_by_deal(
        [
            replace(each, results=[replace(r, deals=[r.deals[deal]]) for r in each.results])
            for each in meetings
        ]
    )
