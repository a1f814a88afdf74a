"""A spectator's extras: following a table one hand behind, and what is at stake at it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import player_id_of
from core.errors import Refusal
from games.engine.table_view import Json
from games.models import Hand, Table
from games.replays.replay import replay_of
from tournaments.pages.stakes import stakes_at

MAX_DIGITS = 9


@never_cache
@require_safe
def follow(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.select_related("match__round__tournament"), code=code)
    context = {"table": table, "latest": _latest(request, table, after=0)}
    return render(request, "replays/follow.html", context)


@never_cache
@require_safe
def latest(request: HttpRequest, code: str) -> HttpResponse:
    """The page asks this while it waits. `?after=` is the number of the hand that it has shown."""
    table, after = get_object_or_404(Table, code=code), request.GET.get("after", "0")
    if not after.isdecimal() or len(after) > MAX_DIGITS:
        refusal = Refusal("invalid", _("There is no such hand."))
        return JsonResponse(refusal.as_json(), status=400)
    return JsonResponse(_latest(request, table, int(after)))


def _latest(request: HttpRequest, table: Table, after: int) -> Json:
    """Skip to the latest hand that may be shown, so that a follower never falls further behind."""
    later = Hand.objects.shown().filter(table=table, number__gt=after)
    if hand := later.select_related("table").order_by("number").last():
        replay = replay_of(hand, player_id_of(request.user, request.session))
        return {"replay": replay, "is_over": False}
    return {"replay": None, "is_over": table.closed_at is not None}


@never_cache
@require_safe
def stakes(request: HttpRequest, code: str) -> HttpResponse:
    """Answer with an HTML fragment, which the table's, the watch and the follow pages fetch."""
    table = get_object_or_404(Table, code=code, kind=Table.Kind.MATCH)
    lines = stakes_at(table)
    context = {
        "lines": lines,
        "has_standings": any(line.place for line in lines),
        "has_outlook": any(line.projected_place or line.fate for line in lines),
        "is_duplicate": table.keeps_in_step,
    }
    return render(request, "tournaments/stakes.html", context)
