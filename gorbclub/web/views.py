"""The lobby, the rules, the "now playing" page, the hall of fame, and the strings for scripts."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import ngettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from accounts.visitors import club_of, member_of, player_id_of
from games import house_rules
from games.lifecycle import practice
from games.rules.house import HouseRules
from gorbclub.web import about
from gorbclub.web.daily_chips import top_up_if_broke
from gorbclub.web.hall_of_fame import hall
from gorbclub.web.lobby import lobby_content, lobby_version
from tournaments.models import Tournament
from tournaments.pages import overview
from tournaments.pages.own_tournaments import own_tournaments
from tournaments.results.podiums import winners


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    # A page that is refreshing itself gets no top-up, since it would drop the message.
    is_a_visit = "X-Live-Refresh" not in request.headers
    if member and is_a_visit and (added := top_up_if_broke(member.player, club_of(request))):
        text = ngettext(
            "You were short of chips, so the club has added %(chips)d chip for today.",
            "You were short of chips, so the club has added %(chips)d chips for today.",
            added,
        )
        messages.success(request, text % {"chips": added})
    content = lobby_content()
    # Asking for the finished ones would use the index on status, and then sort them all.
    past = list(overview.past().exclude(status=Tournament.Status.CANCELLED)[:3])
    context = {
        **content,
        "version": lobby_version(content),
        # A member who has only just arrived has no socket yet, so is not among those here.
        "is_arriving": member and member.player not in content["here"],
        "practice": practice.unfinished(player_id_of(request.user, request.session)),
        "past": past,
        "winners": winners(past),
        "own": own_tournaments(member),
        **(about.for_the_lobby(is_member=bool(member)) if is_a_visit else {}),
    }
    return render(request, "site/lobby.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """Explain the game under the club's rules, or under those of the table that linked here."""
    clubs, chosen = house_rules.rules_of(club_of(request)), request.GET.get("with")
    shown = clubs if chosen is None else HouseRules.named(chosen.split(","))
    context = {"rules": shown, "differences": house_rules.differences(shown, clubs)}
    return render(request, "site/rules.html", context)


def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "site/now_playing.html")


@require_safe
def hall_of_fame(request: HttpRequest) -> HttpResponse:
    context = {"titles": hall.titles(), "records": hall.records()}
    return render(request, "club/hall_of_fame.html", context)


@cache_control(max_age=0 if settings.DEBUG else 365 * 24 * 3600)
def javascript_catalog(request: HttpRequest, version: str, language: str) -> HttpResponseBase:
    """The address names the release's `version` and the language, so browsers can cache it."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["gorbclub"])(request)
