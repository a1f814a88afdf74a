"""Luck and skill on a member's own page. The chart is in percentages, as `profile_chart`'s are."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor
from operator import attrgetter
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.visitors import MemberRequest
from coach import luck, reviews
from coach.views import with_refusal_status
from core.errors import Refusal
from gorbclub.web.profiles.chart import COLUMNS, GridLine, round_numbers


@dataclass(frozen=True)
class LuckChart:
    lines: dict[str, str]
    """An SVG path for each part of the result."""
    grid: list[GridLine]


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def panel(request: MemberRequest) -> HttpResponse:
    """The part of the profile that follows a batch of reviews. A POST asks for one."""
    player, refused = request.user.player, None
    if request.method == "POST":
        try:
            reviews.ask_for_recent(player)
        except Refusal as refusal:
            refused = refusal
    context = {**context_for(player), "refusal": refused}
    return with_refusal_status(render(request, "coach/luck.html", context), refused)


def context_for(player: Player) -> dict[str, Any]:
    # In this order, so that a batch which has ended is all in the figures.
    progress, figures = reviews.pending(player), luck.luck_and_skill(player)
    return {
        "batch": reviews.BATCH_SIZE,
        "batch_progress": progress,
        "luck": figures,
        "luck_chart": figures and chart_of(figures.splits),
        "lately": luck.RECENT_HANDS,
    }


def chart_of(splits: list[luck.Split]) -> LuckChart:
    """Running totals in antes, a step to a hand."""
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
