"""Finding a player or a table in a large event's lists at the desk, which show a page of each."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet

from accounts import names
from accounts.models import Member, Player
from games.models import Seat
from tournaments.models import Match, Placing, Tournament
from tournaments.pages import standings_table
from tournaments.pages.public_state import PublicState

T = TypeVar("T")

PLAYERS_PER_PAGE = standings_table.PAGE_SIZE
TABLES_PER_PAGE = PLAYERS_PER_PAGE // 2

_PAGE_KEYS = ("page", "tables", "seating", "absent", "waiting", "away", "unseated")
"""Each list has its own in the query string."""
_TABLE = re.compile(r"(table|стол)?\s*[№#]?\s*([0-9]{1,6})", re.IGNORECASE)


def preserved_query(asked: Mapping[str, Any]) -> str:
    """The search and the pages, for the end of an address that leads back to them."""
    kept = {key: asked[key][:100] for key in ("q", *_PAGE_KEYS) if asked.get(key)}
    return f"?{urlencode(kept)}" if kept else ""


class Search:
    """`asked` is the query string. With no `q` in it, everything is found."""

    def __init__(self, tournament: Tournament, asked: Mapping[str, Any]) -> None:
        self.tournament, self._asked = tournament, asked
        self.text = names.tidy(asked.get("q", "")[:100])
        self.preserved_query = preserved_query(asked)
        self._table = _TABLE.fullmatch(self.text)

    @cached_property
    def is_offered(self) -> bool:
        """A club's usual evening fits on one page, and needs no search."""
        listed = self.tournament.entries, self.tournament.waiting_list
        return bool(self.text) or sum(each.count() for each in listed) > PLAYERS_PER_PAGE

    @cached_property
    def player_ids(self) -> set[int]:
        """Of the event's players, by the names and the email that the door finds them by."""
        if self._table and self._table[1]:
            return set()
        members = Member.objects.filter(names.matching(self.text)).values("player")
        found = Q(key__contains=names.name_key(self.text)) | Q(pk__in=members)
        if self._table:  # as a name, 10 would also find "Lo", which looks like it
            found = Q(name__contains=self._table[2])
        substitutes = self._seats().filter(is_substitute=True)
        own = Q(pk__in=self.tournament.entries.values("player"))
        own |= Q(pk__in=self.tournament.waiting_list.values("player"))
        own |= Q(pk__in=substitutes.values("player"))
        return set(Player.objects.filter(own, found).values_list("pk", flat=True))

    def entries(self, listed: QuerySet[Any], key: str) -> Page[Any]:
        """A page of entries, or of the waiting list."""
        found = listed.filter(player__in=self.player_ids) if self.text else listed
        return self._page(found, key, PLAYERS_PER_PAGE)

    def players(self, rows: Iterable[T], key: str, player_id: Callable[[T], int]) -> Page[T]:
        found = [row for row in rows if not self.text or player_id(row) in self.player_ids]
        return self._page(found, key, PLAYERS_PER_PAGE)

    def tables(self, rows: Iterable[T], key: str, match_id: Callable[[T], int]) -> Page[T]:
        """The table of that number, and then those of the players found, in the order given."""
        if self.text:
            numbered, with_players = self._match_ids()
            rows = [
                row for row in rows if match_id(row) in numbered or match_id(row) in with_players
            ]
            rows.sort(key=lambda row: match_id(row) not in numbered)
        return self._page(list(rows), key, TABLES_PER_PAGE)

    def standings(self, public: PublicState) -> dict[str, Any]:
        """What the template of the standings needs."""
        if not self.text:
            return standings_table.standings_context(
                public, self._asked.get("page"), PLAYERS_PER_PAGE
            )
        shown: dict[str, Any] = standings_table.standings_context(
            public, None, len(public.entries) + 1
        )
        page = self.players(shown["rows"], "page", lambda row: row.standing.entry.player_id)
        return shown | {"rows": list(page), "rows_page": page}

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
        return Paginator(rows, size).get_page(self._asked.get(key))
