"""A tournament's public state, read once for each version in each process.

Pages and the API get it from `public_state_of`.
"""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast
from uuid import uuid4

from cachetools import TTLCache
from django.db import connection

from accounts.models import Player
from tournaments.formats.brackets.bracket import Side
from tournaments.formats.brackets.bracket_state import BracketState
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.state import MatchState, Result
from tournaments.models import Entry, Placing, Tournament
from tournaments.pages.stages import BracketPosition, Stages, bracket_positions
from tournaments.results import snapshots
from tournaments.results.prizes import pool_and_prizes
from tournaments.results.standings import Standing, standings_in

T = TypeVar("T")

MAX_CACHED_TOURNAMENTS = 8
MAX_IDLE_SECONDS = 60
"""A state that nobody has asked for in this time is dropped, since a large one takes 30 MB."""
MAX_AGE_SECONDS = 300
"""A state is read again at this age, in case a process died before it could raise the version."""
ENTRANTS_PER_SECOND_OF_LAG = 100


class PublicState:
    """A snapshot of a tournament, with the standings and other values that are derived from it.

    Every viewer, language and thread shares one instance, so nothing in it may be changed. As in
    the formats, `player` always means the id of an entry.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.snapshot = tournament, snapshots.take(tournament)
        self.state, self.entries = self.snapshot.state, self.snapshot.entries
        self.taken_at = time.monotonic()
        # This prefixes the cache keys of rendered sections. The version would not do, since a
        # rollback or a restore reuses version numbers.
        self.key = uuid4().hex
        self._memo: dict[str, Any] = {}

    def memoized(self, name: str, compute: Callable[[], T]) -> T:
        """Cache another module's value on this state, as a cached property would.

        The value must not refer to the state. Without reference cycles an old state is freed at
        once, and not by a garbage collection that would hold up every table.
        """
        if name not in self._memo:
            self._memo[name] = compute()
        return cast(T, self._memo[name])

    def entry_of(self, player_id: int | None) -> Entry | None:
        return self._by_player.get(player_id)

    @cached_property
    def _by_player(self) -> dict[int | None, Entry]:
        return {entry.player_id: entry for entry in self.entries.values()}

    @cached_property
    def has_places(self) -> bool:
        """Whether there is a result or a ruling. Until then only the lot could rank the players."""
        if self.tournament.is_imported or self.snapshot.rulings:
            return True
        return any(each.is_finished for each in self.state.matches)

    @cached_property
    def standings(self) -> list[Standing]:
        """The standings, which are in seed order until there are places."""
        rows = standings_in(self.snapshot)
        if self.has_places:
            return rows
        by_entry = {row.entry.pk: row for row in rows}
        return [by_entry[player] for player in self.state.players]

    @cached_property
    def still_in(self) -> dict[int, int]:
        """Each player still in the bracket, with their index: by seed, the upper bracket first."""
        bracket_state, bracket_positions = self.drawn_bracket, self.bracket_positions
        if bracket_state is None or not self.tournament.is_running:
            return {}
        players = [player for player, position in bracket_positions.items() if not position.is_out]
        players.sort(
            key=lambda p: (bracket_positions[p].node.side is Side.LOWER, bracket_state.seeds[p])
        )
        return {player: at for at, player in enumerate(players)}

    @cached_property
    def in_order(self) -> list[Standing]:
        """The standings in display order, with those still in a bracket first."""
        still_in = self.still_in
        return sorted(self.standings, key=lambda row: still_in.get(row.entry.pk, len(still_in)))

    @cached_property
    def index_of(self) -> dict[int, int]:
        """Each player's index in `in_order`."""
        return {row.entry.pk: at for at, row in enumerate(self.in_order)}

    @cached_property
    def prizes(self) -> tuple[int, list[int]]:
        """The prize pool, and the prize for each place."""
        return pool_and_prizes(self.tournament, self.entries.values())

    def is_for_points(self, round_number: int) -> bool:
        return self.tournament.format_rules.is_for_points(self.state.format_settings, round_number)

    @cached_property
    def bracket_state(self) -> BracketState | None:
        """The state of the bracket as it was drawn, or as it would be drawn now."""
        if self.tournament.ended_at and not self.state.plan:
            return None
        return self.tournament.format_rules.bracket_state(self.state)

    @property
    def drawn_bracket(self) -> BracketState | None:
        return self.bracket_state if self.state.plan else None

    @cached_property
    def stages(self) -> Stages | None:
        return Stages(self.bracket_state.bracket) if self.bracket_state else None

    @cached_property
    def bracket_positions(self) -> dict[int, BracketPosition]:
        return bracket_positions(self.drawn_bracket, self.state) if self.drawn_bracket else {}

    @cached_property
    def last_bracket_round(self) -> int:
        return self.drawn_bracket.last_round if self.drawn_bracket else 0

    @cached_property
    def seatings(self) -> list[Sequence[Sequence[int]]]:
        """The players at each table of each round, with those planned ahead in a round robin."""
        format_rules = self.tournament.format_rules
        is_running = self.tournament.is_running
        ahead = (
            format_rules.rounds_ahead(self.state)
            if is_running and isinstance(format_rules, RoundRobin)
            else []
        )
        return [*([each.players for each in round_] for round_ in self.state.rounds), *ahead]

    def matches_in(self, round_number: int) -> list[MatchState]:
        return [self._match(round_number, at) for at in range(len(self.seatings[round_number - 1]))]

    def match_of(self, player: int, round_number: int) -> MatchState | None:
        tables = self.seatings[round_number - 1] if round_number else []
        at = self.memoized(
            f"seating of round {round_number}",
            lambda: {each: at for at, players in enumerate(tables) for each in players},
        ).get(player)
        return None if at is None else self._match(round_number, at)

    def _match(self, round_number: int, at: int) -> MatchState:
        if round_number <= len(self.state.rounds):
            return self.state.rounds[round_number - 1][at]
        players = self.seatings[round_number - 1][at]
        return MatchState(round_number, at + 1, [*map(Result, players)], is_finished=False)

    @cached_property
    def fillers(self) -> dict[tuple[int, int, int], Player]:
        """The bots that only fill chairs, by round, table and chair."""
        placings = Placing.objects.filter(round__tournament=self.tournament, entry=None)
        return {
            (each.round.number, each.match.number, each.chair): each.player
            for each in placings.select_related("round", "match", "player")
        }

    def name(self, player: int) -> str:
        return self.entries[player].player.labelled_name

    def table(self, match: MatchState) -> str | None:
        return self.snapshot.tables.get((match.round, match.number))

    def shootout(self, match: MatchState) -> str | None:
        return self.snapshot.shootouts.get((match.round, match.number))

    def is_playing(self, match: MatchState) -> bool:
        is_current = self.tournament.is_running and match.round == len(self.state.rounds)
        return is_current and not match.is_finished


def has_result(match: MatchState) -> bool:
    """Whether the match's own table has closed. Its shoot-out may still be playing."""
    return all(result.place for result in match.results)


@dataclass
class _CacheEntry:
    """The states that this process holds for one tournament."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    latest: PublicState | None = None
    for_refreshes: PublicState | None = None


_cache: TTLCache[tuple[int, str], _CacheEntry] = TTLCache(MAX_CACHED_TOURNAMENTS, MAX_IDLE_SECONDS)
_cache_lock = threading.Lock()


def _cache_entry(tournament: Tournament) -> _CacheEntry:
    key = tournament.pk, tournament.lot_seed
    with _cache_lock:
        # Storing it again starts its idle time afresh.
        entry = _cache[key] = _cache.get(key) or _CacheEntry()
    return entry


def public_state_of(tournament: Tournament) -> PublicState:
    """Return the tournament's public state, reading it only if the cached one is out of date.

    The state's `tournament` may be newer than the argument, and is the one to show.
    """
    # A transaction may be rolled back, and must not wait for the cache while it holds locks.
    if connection.in_atomic_block:
        return PublicState(tournament)
    cached = _cache_entry(tournament)
    if cached.latest and _is_current(cached.latest, tournament):
        return cached.latest
    with cached.lock:
        # Read the version again, so that all threads that waited share one state, however fast
        # results come in.
        stored = Tournament.objects.get(pk=tournament.pk)
        if not (cached.latest and _is_current(cached.latest, stored)):
            cached.latest = PublicState(stored)
        return cached.latest


def recent_public_state_of(tournament: Tournament, shown_version: int) -> PublicState:
    """Return a state that may be slightly out of date, but is not older than `shown_version`.

    This is for a page that refreshes itself, and asks again if it is still behind. As a large round
    ends there are several versions a second, and most can be skipped.
    """
    cached = _cache_entry(tournament)
    public = cached.for_refreshes
    if public is None or _age(public) >= len(public.entries) // ENTRANTS_PER_SECOND_OF_LAG:
        public = cached.for_refreshes = public_state_of(tournament)
    return public if public.tournament.version >= shown_version else public_state_of(tournament)


def _is_current(public: PublicState, tournament: Tournament) -> bool:
    is_current = public.tournament.exact_version == tournament.exact_version
    return is_current and _age(public) < MAX_AGE_SECONDS


def _age(public: PublicState) -> float:
    return time.monotonic() - public.taken_at
