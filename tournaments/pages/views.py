import re
from collections.abc import Callable
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import notices
from accounts.models import Player
from accounts.public_url import shareable
from accounts.visitors import MemberRequest, member_of
from accounts.zones import club_zone
from core.errors import Refusal
from tournaments.entries import registration
from tournaments.models import Tournament, WaitingListEntry
from tournaments.pages import overview, projector
from tournaments.pages.own_tournaments import own_tournaments
from tournaments.pages.public_state import public_state_of, recent_public_state_of
from tournaments.results.podiums import podium, winners
from tournaments.rulings.notices import unread_notices
from tournaments.seasons.leaderboards import season_of


def tournament_list(request: HttpRequest) -> HttpResponse:
    past = Paginator(overview.past(), 20).get_page(request.GET.get("page"))
    context = {
        "calendar": overview.calendar_cards(),
        "page": past,
        "winners": winners(past),
        "own": own_tournaments(member_of(request)),
    }
    return render(request, "tournaments/list.html", context)


@never_cache
def tournament_detail(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if tournament.is_imported:
        return _past_event(request, tournament)
    shown = request.headers.get("X-Live-Version", "")  # sent by a page that refreshes itself
    is_refresh = re.fullmatch("[0-9]{1,10}", shown)
    public = (
        recent_public_state_of(tournament, int(shown))
        if is_refresh
        else public_state_of(tournament)
    )
    context = overview.detail_context(public, member_of(request), request.GET.dict())
    return render(request, "tournaments/detail.html", context)


def _past_event(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    entries = tournament.entries.select_related("player").order_by("place", "player__sort_key")
    context = {
        "tournament": tournament,
        "day": tournament.starts_at.astimezone(club_zone()).date(),
        "season": season_of(tournament),
        "podium": podium(tournament),
        "page": Paginator(entries, 100).get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/past_event.html", context)


@never_cache
def tournament_projector(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if tournament.is_imported:
        return redirect(tournament)
    link = shareable(request, tournament.get_absolute_url())
    context = projector.projector_context(public_state_of(tournament), link)
    return render(request, "projector/page.html", context)


@never_cache
@login_required
def reminders(request: MemberRequest, besides: int | None = None) -> HttpResponse:
    return render(request, "tournaments/reminders.html", {"besides": besides})


@never_cache
@login_required
def table_reminders(request: MemberRequest) -> HttpResponse:
    """Render the banners of a table's page, or on POST mark one notice as read.

    A table has no bell for notices, so its banners include the latest unread ruling or answer.
    """
    unread = unread_notices(request.user)
    if request.method == "POST":
        read = [each for each in unread if str(each.pk) == request.POST.get("read")]
        notices.mark_read(request.user, read)
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    shown = {"notice": unread[0], "notice_text": notices.text_of(unread[0])} if unread else {}
    return render(request, "tournaments/reminders.html", {"at_table": True, **shown})


@login_required
def join(request: MemberRequest, pk: int) -> HttpResponse:
    def enter(tournament_id: int, player: Player) -> None:
        place = registration.join(tournament_id, player)
        if isinstance(place, WaitingListEntry) and "to_wait" not in request.POST:
            text = _("The last place has gone to somebody else, so you are on the waiting list.")
            messages.error(request, text)

    return _change_entry(request, pk, enter)


@login_required
def withdraw(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, registration.withdraw)


@login_required
def retire(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, registration.retire)


@login_required
def check_in(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, registration.check_in)


@login_required
def come_back(request: MemberRequest, pk: int) -> HttpResponse:
    return _change_entry(request, pk, registration.come_back)


def _change_entry(
    request: MemberRequest, pk: int, change: Callable[[int, Player], object]
) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if request.method == "POST":  # a GET is somebody coming back from signing in
        try:
            change(pk, request.user.player)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            # A banner sent this, and the member stays on that page.
            if "X-Live-Refresh" in request.headers:
                return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return redirect(tournament)
