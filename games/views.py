from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import player_or_guest
from accounts.visitors import MemberRequest, club_of, player_id_of
from games import casual, practice
from games.forms import CasualTableForm
from games.models import Table
from realtime import limits
from realtime.refusals import Refusal


def table(request: HttpRequest, code: str) -> HttpResponse:
    """An empty table. The cards come over its socket."""
    return render(request, "games/table.html", {"table": get_object_or_404(Table, code=code)})


@login_required
def new_table(request: MemberRequest) -> HttpResponse:
    form = CasualTableForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(casual.open_casual(form.table(), request.user.player))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "games/new_table.html", {"form": form})


@require_POST
def start_practice(request: HttpRequest) -> HttpResponse:
    player_id = player_id_of(request.user, request.session)
    network = limits.network_of(get_adapter().get_client_ip(request))
    # Enough for a roomful of newcomers behind one router, and too few to fill every table.
    key, most = (f"player:{player_id}", 20) if player_id else (network, 80)
    if not limits.allows(f"practice:{key}", most, 600):
        return render(request, "429.html", status=429)
    try:
        if not club_of(request).offers_practice:
            raise Refusal("no_practice", _("This club has turned practice games off."))
        practice.check_room(player_id)
        return redirect(practice.start(player_or_guest(request)))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby")
