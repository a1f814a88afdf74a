"""Template tags for passing a page on: its buttons, and the preview that a messenger shows."""

from typing import Any

from django import template
from django.template import RequestContext

from accounts.public_url import shareable
from accounts.zones import club_zone
from tournaments.models import Tournament
from tournaments.results import as_text

register = template.Library()


@register.inclusion_tag("sharing/share_button.html", takes_context=True)
def share_button(context: RequestContext, url: str = "", **looks: Any) -> dict[str, Any]:
    """Share `url`, or else this page. `looks` may hold a `class` and `icon_only`."""
    return {"url": url or shareable(context.request, context.request.path), **looks}


@register.inclusion_tag("sharing/copy_results_button.html", takes_context=True)
def copy_results_button(context: RequestContext, tournament: Tournament) -> dict[str, str]:
    if not tournament.is_finished:
        return {}
    link = shareable(context.request, tournament.get_absolute_url())
    return {"text": as_text.results(tournament, club_zone(), link)}
