from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.visitors import MemberRequest
from core.errors import Refusal
from tournaments.models import Call, Tournament
from tournaments.pages.titles import match_title
from tournaments.rulings import calls
from tournaments.rulings.forms import CallForm


@never_cache
@login_required
def call_the_organizer(request: MemberRequest, pk: int) -> HttpResponse:
    tournament, player = get_object_or_404(Tournament, pk=pk), request.user.player
    form = CallForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            calls.call(pk, player, form.cleaned_data["text"])
            return redirect(request.path)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    placing = calls.latest_placing(tournament, player.pk)
    context = {
        "tournament": tournament,
        "form": form,
        "call": Call.objects.filter(entry__tournament=tournament, entry__player=player).first(),
        "placing": placing,
        "table": placing and match_title(placing.match),
        "minutes": calls.CALL_TIMEOUT.seconds // 60,
    }
    return render(request, "tournaments/call.html", context)
