from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.visitors import MemberRequest, member_of
from realtime.refusals import Refusal
from tournaments import entries, overview
from tournaments.models import Tournament


def tournament_list(request: HttpRequest) -> HttpResponse:
    past = Paginator(overview.past(), 20).get_page(request.GET.get("page"))
    context = {
        "calendar": overview.on_the_calendar(),
        "page": past,
        "entered": overview.entered_by(member_of(request)),
    }
    return render(request, "tournaments/list.html", context)


@never_cache
def tournament_detail(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, member = get_object_or_404(Tournament, pk=pk), member_of(request)
    entry = member and tournament.entries.filter(player=member.player_id).first()
    context = overview.overview(tournament) | {
        "my_entry": entry,
        "clash": overview.clash(tournament, member),
    }
    return render(request, "tournaments/detail.html", context)


@login_required
def join(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, entries.join)


@login_required
def withdraw(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, entries.withdraw)


@login_required
def retire(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, entries.retire)


@login_required
def check_in(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, entries.check_in)


@login_required
def come_back(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, entries.come_back)


def _change_entry(
    request: MemberRequest, pk: int, change: Callable[[int, Player], object]
) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if request.method == "POST":  # a GET is somebody coming back from signing in
        try:
            change(pk, request.user.player)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    return redirect(tournament)
