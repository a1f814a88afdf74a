"""Template tags for the whole site."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from accounts.visitors import player_id_of
from coach.lessons import newcomers
from core.links import linkify
from games.models import Seat
from tournaments.models import Entry

register = template.Library()
register.filter("linkify", linkify)


@register.simple_tag
def script_strings_url() -> str:
    return reverse("strings", args=[settings.ASSETS_VERSION, translation.get_language()])


@register.simple_tag(takes_context=True)
def is_newcomer(context: template.RequestContext) -> bool:
    """Whether the viewer has neither finished the first game nor played, even with real cards."""
    request = context.request
    # A page that is refreshing itself keeps what it first showed, so it is spared the query.
    if "X-Live-Refresh" in request.headers or newcomers.has_finished(request):
        return False
    if (player_id := player_id_of(request.user, request.session)) is None:
        return True
    results = Entry.objects.filter(player=player_id, took_part=True)
    return not (Seat.objects.filter(player=player_id).exists() or results.exists())


@register.simple_tag
@cache
def inline_tab_icon() -> str:
    """The tab's icon as an address that costs no request."""
    drawing = (Path(__file__).parents[1] / "static/site/icon.svg").read_text(encoding="utf-8")
    return f"data:image/svg+xml,{quote(drawing, safe=' /=:')}"
