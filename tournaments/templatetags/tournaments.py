"""Template tags for tournaments' pages."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.html import format_html

from tournaments.models import Call, Tournament
from tournaments.pages.antes import antes_in_words
from tournaments.pages.points import plain, points, signed_points
from tournaments.pages.progress import current_round, progress
from tournaments.pages.reminders import reminders
from tournaments.pages.titles import match_title, round_title, table_title
from tournaments.results.podiums import Medalist
from tournaments.rulings import calls
from tournaments.seasons.finishes import season_points

register = template.Library()
register.filter(antes_in_words)
register.filter(current_round)
register.filter(match_title)
register.filter(plain)
register.filter(points)
register.filter(round_title)
register.filter(season_points)
register.filter(signed_points)


@register.inclusion_tag("tournaments/pager.html", takes_context=True)
def pager(context: Any, page: Page[Any], key: str, anchor: str, label: str) -> dict[str, Any]:
    """Render links to the pages of a list.

    A page may have several lists, so each has its own `key` in the query string.
    """
    # A cached section has no request, only the part of the query string that is its own.
    params: QueryDict = context["request"].GET if "request" in context else context["params"]

    def link(number: int | str) -> tuple[int | str, str | None]:
        query = params.copy()
        query[key] = str(number)
        return number, f"?{query.urlencode()}#{anchor}" if isinstance(number, int) else None

    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return {"page": page, "links": [*map(link, numbers)], "label": label}


@register.filter
def of(winners: Mapping[int, list[Medalist]] | None, tournament: Tournament) -> list[Medalist]:
    """Pick one tournament's winners. A page that lists no finished ones need not provide any."""
    return winners.get(tournament.pk, []) if winners else []


@register.simple_tag
def follows(tournament: Tournament) -> str:
    """Return the attributes that make `live_page.js` keep a page current with this tournament."""
    attributes = 'data-follows="/ws/tournaments/{}/" data-version="{}"'
    return format_html(attributes, tournament.pk, tournament.version)


@register.simple_tag
def unanswered_calls(tournament: Tournament | str) -> QuerySet[Call]:
    """Return one tournament's unanswered calls or, with none given, all of the past day's."""
    if isinstance(tournament, Tournament):
        return calls.unanswered().filter(entry__tournament=tournament)
    return calls.recent()


register.simple_tag(progress)
register.simple_tag(reminders)
register.simple_tag(table_title)
