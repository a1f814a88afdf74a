"""Template tags for passing a page on: its buttons, and the preview that a messenger shows."""

from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.http import Http404
from django.template import RequestContext
from django.urls import reverse
from django.utils.translation import get_language

from accounts.notices.recipients import club_language
from accounts.public_url import shareable
from accounts.visitors import club_of
from gorbclub.web.previews import posters
from gorbclub.web.previews.subjects import Preview, preview_of
from tournaments.models import Tournament
from tournaments.results import as_text

register = template.Library()

SHARED_PAGES = ("tournament", "replay", "profile")
"""Safari's own share button reads the page that a member has open, so members get these too."""
LOCALES = {"en": "en_GB", "ru": "ru_RU"}


@register.inclusion_tag("sharing/preview.html", takes_context=True)
def link_preview(context: RequestContext) -> dict[str, Any]:
    """The Open Graph tags of the page, by the name of its route."""
    request = context.request
    route = request.resolver_match
    if route is None or "X-Live-Refresh" in request.headers:
        return {}
    name = route.url_name or ""
    if request.user.is_authenticated and name not in SHARED_PAGES:
        return {}
    try:
        preview = _preview_for(context, name, route.kwargs)
    except Http404:  # it has gone since the view read it
        return {}
    return {
        "preview": preview,
        "locale": LOCALES[preview.language],
        # Messengers keep a picture by its address, so a new picture needs a new one.
        "picture": shareable(request, f"{preview.picture_path}?v={preview.digest}"),
        "width": str(posters.WIDTH),
        "height": str(posters.HEIGHT),
        # Any other address may hold a secret, or need its query to work.
        "url": shareable(request, request.path) if name in SHARED_PAGES else None,
    }


def _preview_for(context: RequestContext, name: str, arguments: dict[str, Any]) -> Preview:
    request = context.request
    club = club_of(request)
    # A crawler has no cookies, and its language says nothing of its readers'.
    language = get_language() if request.user.is_authenticated else club_language()
    # An invitation for one person leads on to signing up.
    if name == "invitation" or request.path == reverse("account_signup"):
        return preview_of(club, language, "invitation", {})
    if club.members_only or name not in (*SHARED_PAGES, "table"):
        return preview_of(club, language, "club", {})
    already_read = {"public": context.get("public")} if name == "tournament" else {}
    return preview_of(club, language, name, arguments, **already_read)


@register.inclusion_tag("sharing/share_button.html", takes_context=True)
def share_button(context: RequestContext, url: str = "", **looks: Any) -> dict[str, Any]:
    """Share `url`, or else this page. `looks` may hold a `class` and `icon_only`."""
    return {"url": url or shareable(context.request, context.request.path), **looks}


@register.inclusion_tag("sharing/copy_results_button.html", takes_context=True)
def copy_results_button(context: RequestContext, tournament: Tournament) -> dict[str, str]:
    if not tournament.is_finished:
        return {}
    link = shareable(context.request, tournament.get_absolute_url())
    zone = ZoneInfo(club_of(context.request).time_zone)
    return {"text": as_text.results(tournament, zone, link)}
