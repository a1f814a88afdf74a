"""A member's or a bot's page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from accounts.models import Player
from accounts.visitors import player_id_of
from games.replays.summaries import summarize
from gorbclub.web.profiles import luck
from gorbclub.web.profiles.chart import chart_of
from gorbclub.web.profiles.history import chips_over_time, rating_over_time
from gorbclub.web.profiles.results import (
    finished_entry_ids,
    recent_hands,
    statistics_of,
    with_entrant_counts,
)
from gorbclub.web.statements.lines import latest_lines
from tournaments.seasons.leaderboards import rows_of

RESULTS_PER_PAGE = 10
STATEMENT_LINES = 5


def profile(request: HttpRequest, pk: int) -> HttpResponse:
    players = Player.objects.exclude(kind=Player.Kind.GUEST).select_related("member", "rating")
    player = get_object_or_404(players, pk=pk)
    viewer_id = player_id_of(request.user, request.session)
    is_own = viewer_id == player.pk
    statistics = statistics_of(player)
    results: Any = Paginator(finished_entry_ids(player), RESULTS_PER_PAGE)
    results.count = statistics.tournaments  # or it would count them again
    page = results.get_page(request.GET.get("page"))
    page.object_list = with_entrant_counts(page.object_list)
    context = {
        "player": player,
        "is_own": is_own,
        "statistics": statistics,
        "chart": chart_of(chips_over_time(player), timezone.now()),
        "rating_chart": chart_of(rating_over_time(player), timezone.now()),
        "seasons": rows_of(player),
        "page": page,
        "summaries": summarize(recent_hands(player, viewer_id), player.pk),
        "lines": latest_lines(player.wallet_id, STATEMENT_LINES) if is_own else None,
        **(luck.context_for(player) if is_own else {}),
    }
    return render(request, "profile/page.html", context)
