"""The profile page of a member or a bot."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.visitors import MemberRequest, member_of, player_id_of
from coach import reviews
from coach.views import with_refusal_status
from core.errors import Refusal
from games.company.invitations import invitable
from games.replays.summaries import summarize
from gorbclub.web.profiles import luck
from gorbclub.web.profiles.chart import chart_of
from gorbclub.web.profiles.head_to_head import head_to_head
from gorbclub.web.profiles.history import chips_over_time, rating_over_time
from gorbclub.web.profiles.results import (
    finished_entry_ids,
    member_since,
    recent_hands,
    statistics_of,
    with_entrant_counts,
)
from tournaments.seasons.leaderboards import rows_of

RESULTS_PER_PAGE = 10
FORM_RESULTS = 5


def profile(request: HttpRequest, pk: int) -> HttpResponse:
    players = Player.objects.exclude(kind=Player.Kind.GUEST).select_related("member", "rating")
    player = get_object_or_404(players, pk=pk)
    if player.merged_into_id:
        return redirect(player.current)
    viewer_id = player_id_of(request.user, request.session)
    is_own = viewer_id == player.pk
    member = member_of(request)
    statistics = statistics_of(player)
    results: Any = Paginator(finished_entry_ids(player), RESULTS_PER_PAGE)
    results.count = statistics.tournaments  # saves the paginator a query
    page = results.get_page(request.GET.get("page"))
    page.object_list = with_entrant_counts(page.object_list)
    latest = page.object_list
    if page.has_previous():
        latest = with_entrant_counts(finished_entry_ids(player)[:FORM_RESULTS])
    context = {
        "player": player,
        "since": member_since(player),
        "is_own": is_own,
        "may_invite": member and invitable(member.player_id).filter(pk=pk).exists(),
        "record": head_to_head(member.player, player) if member and not is_own else None,
        "statistics": statistics,
        "chart": chart_of(chips_over_time(player), timezone.now()),
        "rating_chart": chart_of(rating_over_time(player), timezone.now()),
        "seasons": rows_of(player),
        "page": page,
        "form": latest[:FORM_RESULTS],
        "summaries": summarize(recent_hands(player, viewer_id), player.pk),
        **(luck.context_for(player) if is_own else {}),
    }
    return render(request, "profile/page.html", context)


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def luck_panel(request: MemberRequest) -> HttpResponse:
    """The luck and skill part of the caller's profile. A POST asks for a batch of reviews."""
    player, refused = request.user.player, None
    if request.method == "POST":
        try:
            reviews.ask_for_recent(player)
        except Refusal as refusal:
            refused = refusal
    context = {**luck.context_for(player), "refusal": refused}
    return with_refusal_status(render(request, "coach/luck.html", context), refused)
