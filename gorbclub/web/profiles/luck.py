"""Luck and skill on a member's own profile. Coordinates are percentages, as in `chart`."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor
from operator import attrgetter
from typing import Any

from accounts.models import Player
from coach import luck, reviews
from gorbclub.web.profiles.chart import COLUMNS, GridLine, round_numbers


@dataclass(frozen=True)
class LuckChart:
    lines: dict[str, str]
    """An SVG path for each part of the result."""
    grid: list[GridLine]


def context_for(player: Player) -> dict[str, Any]:
    # Read the progress first, so that a batch which has just ended is all in the figures.
    progress, figures = reviews.pending(player), luck.luck_and_skill(player)
    return {
        "batch": reviews.BATCH_SIZE,
        "batch_progress": progress,
        "luck": figures,
        "luck_chart": figures and chart_of(figures.splits),
        "lately": luck.RECENT_HANDS,
    }


def chart_of(splits: list[luck.Split]) -> LuckChart:
    """Running totals in antes, with one step for each hand."""
    totals = {
        part: list(accumulate(map(attrgetter(part), splits), initial=0.0))
        for part in ("rest", "cards", "choices")
    }
    lowest, highest = min(map(min, totals.values())), max(map(max, totals.values()))
    marks = round_numbers(floor(lowest), ceil(highest))
    count = len(splits)
    steps = sorted({round(count * column / COLUMNS) for column in range(COLUMNS + 1)})

    def y(amount: float) -> str:
        return f"{100 * (marks[-1] - amount) / (marks[-1] - marks[0]):.1f}"

    def points(line: list[float]) -> Iterable[str]:
        return (f"{100 * step / count:.1f} {y(line[step])}" for step in steps)

    lines = {part: "M" + "L".join(points(line)) for part, line in totals.items()}
    return LuckChart(lines, [GridLine(mark, y(mark)) for mark in marks])
