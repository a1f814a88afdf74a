"""Searches and paginates the desk's lists of a tournament's players and tables."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet

from accounts import bot_names, names
from accounts.models import Member, Player
from games.models import Seat
from tournaments.models import Match, Placing, Tournament
from tournaments.pages import standings_table
from tournaments.pages.public_state import PublicState

T = TypeVar("T")

PLAYERS_PER_PAGE = standings_table.PAGE_SIZE
TABLES_PER_PAGE = PLAYERS_PER_PAGE // 2

_PAGE_KEYS = ("page", "tables", "seating", "absent", "waiting", "away", "unseated")
"""The query parameters that hold page numbers, one for each list."""
_TABLE = re.compile(r"(table|стол)?\s*[№#]?\s*([0-9]{1,6})", re.IGNORECASE)


def preserved_query(query: Mapping[str, Any]) -> str:
    """Return the query string of the search and page numbers, for a URL that leads back to them."""
    kept = {key: query[key][:100] for key in ("q", *_PAGE_KEYS) if query.get(key)}
    return f"?{urlencode(kept)}" if kept else ""


def players_matching(text: str) -> Q:
    """An organizer's filter for players: by name in either language, full name or email."""
    members = Member.objects.filter(names.matching(text)).values("player")
    return Q(key__contains=names.name_key(text)) | bot_names.matching(text) | Q(pk__in=members)


class Search:
    """The search that a query string asks for. With no `q` in it, everything matches."""

    def __init__(self, tournament: Tournament, query: Mapping[str, Any]) -> None:
        self.tournament, self._query = tournament, query
        self.text = names.tidy(query.get("q", "")[:100])
        self.preserved_query = preserved_query(query)
        self._table = _TABLE.fullmatch(self.text)

    @cached_property
    def is_offered(self) -> bool:
        """Whether to show the search box. A usual evening fits on one page and needs none."""
        listed = self.tournament.entries, self.tournament.waiting_list
        return bool(self.text) or sum(each.count() for each in listed) > PLAYERS_PER_PAGE

    @cached_property
    def player_ids(self) -> set[int]:
        """The tournament's players whose name, full name or email matches, as at check-in."""
        if self._table and self._table[1]:
            return set()
        found = players_matching(self.text)
        if self._table:  # by its look-alike key, 10 would also match the name "Lo"
            found = Q(name__contains=self._table[2])
        substitutes = self._seats().filter(is_substitute=True)
        own = Q(pk__in=self.tournament.entries.values("player"))
        own |= Q(pk__in=self.tournament.waiting_list.values("player"))
        own |= Q(pk__in=substitutes.values("player"))
        return set(Player.objects.filter(own, found).values_list("pk", flat=True))

    def entries(self, listed: QuerySet[Any], key: str) -> Page[Any]:
        """Return a page of the matching entries, or of the matching places on the waiting list."""
        found = listed.filter(player__in=self.player_ids) if self.text else listed
        return self._page(found, key, PLAYERS_PER_PAGE)

    def players(self, rows: Iterable[T], key: str, player_id: Callable[[T], int]) -> Page[T]:
        found = [row for row in rows if not self.text or player_id(row) in self.player_ids]
        return self._page(found, key, PLAYERS_PER_PAGE)

    def tables(self, rows: Iterable[T], key: str, match_id: Callable[[T], int]) -> Page[T]:
        """Return a page of the table with the typed number, then the tables of matching players."""
        if self.text:
            numbered, with_players = self._match_ids()
            rows = [
                row for row in rows if match_id(row) in numbered or match_id(row) in with_players
            ]
            rows.sort(key=lambda row: match_id(row) not in numbered)
        return self._page(list(rows), key, TABLES_PER_PAGE)

    def matches(
        self, ids: Iterable[int], key: str, load: Callable[[list[int]], Mapping[int, T]]
    ) -> Page[T]:
        """Like `tables`, but page the matches' ids, and `load` only the rows that are shown."""
        page: Page[Any] = self.tables(ids, key, lambda pk: pk)
        loaded = load(list(page))
        page.object_list = [loaded[pk] for pk in page if pk in loaded]
        return page

    def standings(self, public: PublicState) -> dict[str, Any]:
        """Return the context of `standings.html`, limited to the matching players."""
        page = self.players(public.in_order, "page", lambda row: row.entry.player_id)
        return standings_table.page_context(public, page)

    def _match_ids(self) -> tuple[set[int], set[int]]:
        matches = Match.ever_drawn.filter(round__tournament=self.tournament)
        numbered = matches.filter(number=int(self._table[2])) if self._table else matches.none()
        placed = Placing.ever_drawn.filter(round__tournament=self.tournament)
        drawn = placed.filter(player__in=self.player_ids).values_list("match", flat=True)
        standing_in = self._seats().filter(is_substitute=True, player__in=self.player_ids)
        with_players = {*drawn, *standing_in.values_list("table__match", flat=True)}
        return set(numbered.values_list("pk", flat=True)), with_players

    def _seats(self) -> QuerySet[Seat]:
        return Seat.objects.filter(table__match__round__tournament=self.tournament)

    def _page(self, rows: Sequence[T] | QuerySet[Any], key: str, size: int) -> Page[T]:
        assert key in _PAGE_KEYS
        page = Paginator(rows, size).get_page(self._query.get(key))
        # A template's context is freed only by the garbage collector, which holds up every move.
        # So the page keeps its own rows, and of the others only their number.
        page.object_list = list(page)
        page.paginator = Paginator[Any](range(page.paginator.count), size)
        return page
