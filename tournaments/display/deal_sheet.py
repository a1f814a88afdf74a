"""A finished round of duplicate, deal by deal: those who held the same cards, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from django.core.paginator import Page

from tournaments.display.paging import chosen
from tournaments.display.rounds import Line, line, some_of
from tournaments.display.scene import Scene
from tournaments.formats.event import Meeting
from tournaments.formats.scoring import Points, points_by_deal


class Deal(NamedTuple):
    chips: int
    points: Fraction | None
    """Empty for a bot that is not ranked."""


@dataclass(frozen=True)
class Holder:
    line: Line
    table_number: int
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
    page: Page[Meeting]


def deal_sheet(scene: Scene, asked: Mapping[str, str]) -> DealSheet | None:
    if not scene.tournament.system.shares_deals:
        return None
    finished = [each for each in scene.event.rounds if all(m.is_finished for m in each)]
    if not finished:
        return None
    number = chosen(asked.get("deals"), len(finished), default=len(finished))
    meetings = finished[number - 1]
    count = len(meetings[0].results[0].deals)
    by_deal, totals = [points_on(at, meetings) for at in range(count)], points_by_deal(meetings)

    def holder(meeting: Meeting, chair: int) -> Holder:
        result = meeting.results[chair]

        def earned(points: Points) -> Fraction | None:
            return None if result.player is None else points[number, result.player]

        deals = [*map(Deal, result.deals, map(earned, by_deal))]
        code = scene.table(meeting)
        return Holder(line(scene, meeting, chair), meeting.number, code, deals, earned(totals))

    shown = some_of(scene, meetings, asked.get("holders"))
    chairs = [
        [holder(meeting, chair) for meeting in shown.items]
        for chair in range(len(meetings[0].results))
    ]
    return DealSheet(number, range(1, len(finished) + 1), range(1, count + 1), chairs, shown.page)


def points_on(deal: int, meetings: Sequence[Meeting]) -> Points:
    """Scored as if it were the round's only deal, so that the sheet adds up to the standings."""
    return points_by_deal(
        [
            replace(each, results=[replace(r, deals=[r.deals[deal]]) for r in each.results])
            for each in meetings
        ]
    )
