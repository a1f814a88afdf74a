"""The page of the first game, and the scenes that it fetches after each move."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import club_of
from coach.lessons import newcomers
from coach.lessons.hands import SET_HANDS
from coach.lessons.scenes import lesson_after
from core.errors import Refusal
from games import house_rules
from games.rules.cards import parse_action
from games.rules.hand import IllegalActionError
from games.rules.house import DEFAULT_RULES


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    rules = house_rules.rules_of(club_of(request))
    context = {
        "lesson": lesson_after(1, rules, ()),
        "hands": range(len(SET_HANDS)),
        "house_rules": house_rules.differences(rules, DEFAULT_RULES),
    }
    return render(request, "coach/lesson.html", context)


@never_cache
@require_safe
def scenes(request: HttpRequest, number: int) -> HttpResponse:
    """Answer with what follows `?moves=`, the learner's own moves in that hand so far."""
    if not 1 <= number <= len(SET_HANDS):
        raise Http404
    try:
        moves = [parse_action(each) for each in request.GET.get("moves", "").split()]
        lesson = lesson_after(number, house_rules.rules_of(club_of(request)), moves)
    except (ValueError, IllegalActionError):
        refusal = Refusal("invalid", _("Those moves cannot be made in this hand."))
        return JsonResponse(refusal.as_json(), status=400)
    response = JsonResponse(lesson)
    if lesson["is_last"] and lesson["steps"][-1]["hand"]["result"]:
        newcomers.stop_offering(response)
    return response
