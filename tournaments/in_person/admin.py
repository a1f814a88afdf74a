"""The organizer's page for a table's result."""

from django.contrib import admin, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.visitors import MemberRequest
from core.errors import Refusal
from tournaments.control_room.search import preserved_query
from tournaments.in_person import scoring
from tournaments.in_person.forms import DecisionForm
from tournaments.in_person.room import table_or_404
from tournaments.models import Round


def decision_page(request: MemberRequest, pk: int) -> HttpResponse:
    if void := Round.ever_drawn.filter(matches=pk, status=Round.Status.VOID).first():
        messages.error(request, _("That round has been drawn again, so its tables take no result."))
        return redirect("admin:control", void.tournament_id)
    table = table_or_404(pk)
    back = reverse("admin:control", args=[table.tournament.pk]) + preserved_query(request.GET)
    form = DecisionForm(table, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            reason, seen = form.cleaned_data["reason"], form.cleaned_data["seen"]
            scoring.decide(pk, form.figures, reason, request.user, seen)
        except Refusal as refusal:
            table = table_or_404(pk)  # with whatever a player has just entered
            form.add_error(None, refusal.message)
        else:
            text = _("The result of table %(number)d is in.")
            messages.success(request, text % {"number": table.match.number})
            return redirect(f"{back}#scorecards")
    page = {
        "title": _("The table's result"),
        "subject": table.tournament,
        "back": back,
        "room_table": table,
        "form": form,
        "is_own_table": table.seats(request.user.player_id),
    }
    return render(request, "in_person/decision.html", admin.site.each_context(request) | page)
