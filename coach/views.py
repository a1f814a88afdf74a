"""The coach's views. A review is an HTML fragment, which the replay page fetches."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from accounts.visitors import player_id_of
from coach import explanations, hints, reviews
from core.errors import Refusal
from core.rate_limits import TooSoonRefusal
from games.models import Hand, Table


def with_refusal_status(response: HttpResponse, refusal: Refusal | None) -> HttpResponse:
    """Give the response the status that the API would give to this refusal, if there is one."""
    if isinstance(refusal, TooSoonRefusal):
        response.status_code, response["Retry-After"] = 429, refusal.wait
    elif refusal:
        response.status_code = 409
    return response


@never_cache
@require_http_methods(["GET", "POST"])
def review(request: HttpRequest, code: str, number: int) -> HttpResponse:
    shown = Hand.objects.shown().select_related("table")
    hand = get_object_or_404(shown, table__code=code, number=number)
    player_id, refused = player_id_of(request.user, request.session), None
    if request.method == "POST":
        try:
            reviews.ask(hand, player_id)
        except Refusal as refusal:
            refused = refusal
    context = {"review": reviews.find(hand, player_id), "refusal": refused}
    return with_refusal_status(render(request, "coach/review.html", context), refused)


@never_cache
@require_GET
def hint(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code)
    try:
        advice = hints.hint(table.pk, player_id_of(request.user, request.session))
    except Refusal as refusal:
        return with_refusal_status(JsonResponse(refusal.as_json()), refusal)
    choices = [asdict(each) for each in advice.choices]
    why = explanations.sentence(advice.reason)
    return JsonResponse({"version": advice.version, "choices": choices, "why": why})
