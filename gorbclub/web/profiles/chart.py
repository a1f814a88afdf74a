"""The geometry of a chart of chips or of a rating, in percentages of its width and height."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, groupby
from typing import NamedTuple

COLUMNS = 100
"""The width is divided into columns, and all the changes in one are drawn as one stroke."""
_MAX_GAPS = 4


class Point(NamedTuple):
    at: datetime
    amount: int


class GridLine(NamedTuple):
    amount: int
    y: str
    """A string, because a template would localize a float with a decimal comma."""


@dataclass(frozen=True)
class Chart:
    line: str
    """An SVG path."""
    grid: list[GridLine]
    latest: GridLine
    first: Point
    until: datetime
    lowest: int
    highest: int

    @property
    def is_of_one_day(self) -> bool:
        return self.until - self.first.at < timedelta(days=1)


def chart_of(points: list[Point], now: datetime) -> Chart | None:
    """A stepped line, since an amount stays as it is between one change and the next."""
    if not points:
        return None
    first, amounts = points[0], [point.amount for point in points]
    marks = round_numbers(min(amounts), max(amounts))
    span = max(now - first.at, timedelta(seconds=1))
    top, height = marks[-1], marks[-1] - marks[0]

    def y(amount: int) -> str:
        return f"{100 * (top - amount) / height:.1f}"

    def grid_line(amount: int) -> GridLine:
        return GridLine(amount, y(amount))

    def column(point: Point) -> int:
        # Keep clear of both edges, so that the first and the latest amounts are visible.
        return max(1, min(COLUMNS - 1, int(COLUMNS * ((point.at - first.at) / span))))

    line = f"M0 {y(first.amount)}"
    for x, together in groupby(points[1:], column):
        passed = [point.amount for point in together]
        stops = [min(passed), max(passed), passed[-1]] if len(passed) > 1 else passed
        line += f"H{100 * x / COLUMNS:g}" + "".join(f"V{y(stop)}" for stop in stops)
    grid = [grid_line(mark) for mark in marks]
    return Chart(
        f"{line}H100", grid, grid_line(amounts[-1]), first, now, min(amounts), max(amounts)
    )


def round_numbers(low: int, high: int) -> range:
    """A few evenly spaced round numbers that span `low` and `high`."""
    if low == high:
        low, high = 0, max(1, high)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MAX_GAPS >= high - low)
    return range(low - low % step, high + step, step)
