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
from gorbclub.web.profiles.chips import chips_over_time
from gorbclub.web.profiles.rating import rating_over_time
from gorbclub.web.profiles.results import recent_hands, results_of, statistics_of, with_fields
from gorbclub.web.statements.statement import latest_lines
from tournaments.seasons.tables import rows_of

RESULTS_PER_PAGE = 10
STATEMENT_LINES = 5


def profile(request: HttpRequest, pk: int) -> HttpResponse:
    players = Player.objects.exclude(kind=Player.Kind.GUEST).select_related("member", "rating")
    player = get_object_or_404(players, pk=pk)
    viewer_id = player_id_of(request.user, request.session)
    is_own = viewer_id == player.pk
    statistics = statistics_of(player)
    results: Any = Paginator(results_of(player), RESULTS_PER_PAGE)
    results.count = statistics.tournaments  # or it would count them again
    page = results.get_page(request.GET.get("page"))
    page.object_list = with_fields(page.object_list)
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
