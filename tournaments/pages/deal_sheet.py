"""The results of a finished duplicate round, comparing those who held the same cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from tournaments.formats.scoring import Points, points_by_deal
from tournaments.formats.state import MatchState
from tournaments.pages import rounds
from tournaments.pages.public_state import PublicState
from tournaments.pages.rounds import Line, line


class Deal(NamedTuple):
    chips: int
    points: Fraction | None
    """None for a bot that is not ranked."""


@dataclass(frozen=True)
class Holder:
    """A row of the sheet: the player who held one chair's cards at one table."""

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
    """The numbers of the rounds that have a sheet."""
    deal_numbers: range
    chairs: list[list[Holder]]
    page: Page[MatchState]


def finished_rounds(public: PublicState) -> int:
    """Return how many rounds have a sheet. Only the latest round can be unfinished."""
    played = public.state.rounds
    if not (played and public.tournament.format_rules.shares_deals):
        return 0
    return len(played) - any(not match.is_finished for match in played[-1])


def deal_sheet(public: PublicState, query: Mapping[str, str]) -> DealSheet:
    number, page = _chosen(public, query)
    results = page[0].results
    chairs = [[_holder(public, each, chair) for each in page] for chair in range(len(results))]
    numbers, deals = range(1, finished_rounds(public) + 1), range(1, len(results[0].deals) + 1)
    return DealSheet(number, numbers, deals, chairs, page)


def own_holder(public: PublicState, player: int, query: Mapping[str, str]) -> Holder | None:
    """Return the player's row if the requested page lacks it, so that it can be added."""
    number, page = _chosen(public, query)
    match = public.match_of(player, number)
    if match is None or match in page:
        return None
    return _holder(public, match, [result.player for result in match.results].index(player))


def _chosen(public: PublicState, query: Mapping[str, str]) -> tuple[int, Page[MatchState]]:
    last = finished_rounds(public)
    number = rounds.chosen_round(query.get("deals"), last, default=last)
    return number, Paginator(public.state.rounds[number - 1], rounds.PAGE_SIZE).get_page(
        query.get("holders")
    )


def _holder(public: PublicState, match: MatchState, chair: int) -> Holder:
    result = match.results[chair]

    def earned(points: Points) -> Fraction | None:
        return None if result.player is None else points[match.round, result.player]

    by_deal, totals = round_points(public, match.round)
    deals = [*map(Deal, result.deals, map(earned, by_deal))]
    own = line(public, match, chair)
    return Holder(own, match.number, chair, public.table(match), deals, earned(totals))


def round_points(public: PublicState, number: int) -> tuple[list[Points], Points]:
    """Return the points for each deal of a finished round, and the round's totals."""
    matches = public.state.rounds[number - 1]
    deals = range(len(matches[0].results[0].deals))
    return public.memoized(
        f"points of round {number}",
        lambda: ([_points_on(deal, matches) for deal in deals], points_by_deal(matches)),
    )


def _points_on(deal: int, matches: Sequence[MatchState]) -> Points:
    """Score a deal as if it were the round's only one, so the sheet adds up to the standings."""
    return points_by_deal(
        [
            replace(each, results=[replace(r, deals=[r.deals[deal]]) for r in each.results])
            for each in matches
        ]
    )
