"""The long parts of a tournament's page, rendered once for each version and language.

A section is rendered with no request, so nothing of a viewer can get into it. Afterwards each
viewer's lines are marked, and their own row is added if it belongs to another page of a list.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from django.core.cache import caches
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from tournaments.models import Entry, WaitingListEntry
from tournaments.pages import bracket, cross_table, deal_sheet, rounds, standings_table
from tournaments.pages.public_state import PublicState
from tournaments.pages.story import story_of
from tournaments.results.podiums import podium

T = TypeVar("T")
Context = Mapping[str, Any]


def cached(public: PublicState, name: str, make: Callable[[], T]) -> T:
    """Return what `make` returns, calling it once for each public state and language."""
    key = f"{public.key}:{get_language()}:{name}"
    return cast(T, caches["pages"].get_or_set(key, make))


class Sections:
    """The sections as one viewer sees them. `query` selects rounds and pages.

    A section with nothing to show is an empty string.
    """

    def __init__(
        self,
        public: PublicState,
        query: Mapping[str, str],
        entry: Entry | None,
        wait: WaitingListEntry | None,
    ) -> None:
        self._public, self._query, self._wait = public, query, wait
        self._me = entry.pk if entry else None

    def announcements(self) -> SafeString:
        zone = {"zone": timezone.get_current_timezone_name()}
        return self._own(self._shared("announcements", zone, dict))

    def podium(self) -> SafeString:
        tournament = self._public.tournament
        return mark_safe(self._shared("podium", {}, lambda: {"podium": podium(tournament)}))

    def story(self) -> SafeString:
        return mark_safe(self._shared("story", {}, lambda: {"story": story_of(self._public)}))

    def standings(self) -> SafeString:
        public, params = self._public, self._params("page")
        page = params.get("page")
        html = self._shared(
            "standings",
            params,
            lambda: self._with_prizes(standings_table.standings_context(public, page)),
        )
        if self._me and (side := standings_table.side_of(public, self._me, page)):
            own = self._with_prizes(standings_table.own_row(public, self._me))
            html = self._with(html, f"viewer's row {side}", "standings_rows", own)
        return self._own(html)

    def waiting_list(self) -> SafeString:
        waiting = self._public.tournament.waiting_list.select_related
        html = self._shared("waiting_list", {}, lambda: {"waiting_list": waiting("player")})
        return _marked(html, self._wait and f"wait-{self._wait.pk}")

    def tables(self) -> SafeString:
        public, params = self._public, self._params("round", "tables")
        html = self._shared("matches", params, lambda: {"tables": rounds.tables(public, params)})
        if self._me and (tiles := rounds.own_tiles(public, self._me, params)):
            html = self._with(html, "viewer's table", "match_tiles", {"tiles": tiles})
        return self._own(html)

    def cross_table(self) -> SafeString:
        if not cross_table.is_shown(public := self._public):
            return SafeString()
        params = self._params("down", "across")
        html = self._shared(
            "cross_table", params, lambda: {"cross_table": cross_table.cross_table(public, params)}
        )
        if self._me and (rows := cross_table.own_rows(public, self._me, params)):
            html = self._with(html, "viewer's row", "cross_table_rows", {"cross_rows": rows})
        return self._own(html)

    def deals(self) -> SafeString:
        if not deal_sheet.finished_rounds(public := self._public):
            return SafeString()
        params = self._params("deals", "holders")
        html = self._shared(
            "deal_sheet", params, lambda: {"deal_sheet": deal_sheet.deal_sheet(public, params)}
        )
        if self._me and (own := deal_sheet.own_holder(public, self._me, params)):
            html = self._with(
                html, f"viewer's row {own.chair}", "deal_sheet_rows", {"holders": [own]}
            )
        return self._own(html)

    def halves(self) -> list[SafeString]:
        """Return the halves of the bracket. A tall one opens at the viewer's table."""
        return [*map(self._half, bracket.layouts(self._public))]

    def terms(self, likely_field: int) -> SafeString:
        public, format_rules = self._public, self._public.tournament.format_rules
        context = {
            "players": len(public.entries),
            "likely_field": likely_field,
            "fewest_rounds": lambda: format_rules.length(public.state),
            "summary": gettext(format_rules.summary),
        }
        return self._own(self._shared("terms", {}, lambda: self._with_prizes(context)))

    def _half(self, layout: bracket.Layout) -> SafeString:
        public, key = self._public, layout.key
        params = self._params(key) or {key: str(layout.section_of(public, self._me))}
        html = self._shared(
            "bracket_half", params, lambda: {"half": layout.half(public, params[key])}
        )
        return self._own(html)

    def _params(self, *keys: str) -> dict[str, str]:
        """Return these parameters of the query string, if they are short numbers.

        Nothing else is let through, since they go into the cache key and into every viewer's links.
        """
        given = {key: self._query.get(key, "") for key in keys}
        return {key: text for key, text in given.items() if re.fullmatch("[0-9]{1,4}", text)}

    def _shared(self, name: str, params: Mapping[str, str], context: Callable[[], Context]) -> str:
        query = QueryDict(mutable=True)
        query.update(params)
        key = f"{name}?{query.urlencode()}"
        return cached(self._public, key, lambda: self._render(name, {"params": query, **context()}))

    def _render(self, name: str, context: Context) -> str:
        context = {"tournament": self._public.tournament, **context}
        return render_to_string(f"tournaments/{name}.html", context).strip()

    def _with(self, html: str, comment: str, name: str, context: Context) -> str:
        return html.replace(f"<!-- {comment} -->", self._render(name, context), 1)

    def _with_prizes(self, context: Context) -> Context:
        pool, prizes = self._public.prizes
        return {"pool": pool, "prizes": prizes, **context}

    def _own(self, html: str) -> SafeString:
        return _marked(html, self._me and f"entry-{self._me}")


def _marked(html: str, own_class: object) -> SafeString:
    """Replace the CSS class of the viewer's own lines with `mine`.

    Members' text has been escaped, so it cannot pass for a class or for a placeholder comment.
    """
    if own_class:
        html = re.sub(rf'class="{own_class}\b', 'class="mine', html)
    return mark_safe(html)
