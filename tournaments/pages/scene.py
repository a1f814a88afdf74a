"""A tournament as the public may see it, read once for each version in each process."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast
from uuid import uuid4

from django.db import connection

from tournaments import snapshot
from tournaments.formats.brackets.bracket import Side
from tournaments.formats.brackets.course import Course
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.state import MatchState, Result
from tournaments.models import Entry, Placing, Tournament
from tournaments.pages.stages import Reach, Stages, reaches
from tournaments.prizes import pool_and_prizes
from tournaments.standings import Standing, standings_in

T = TypeVar("T")

MOST_KEPT = 8
"""Tournaments."""
MAX_AGE_SECONDS = 300
"""For a change whose process died before it could raise the version."""
ENTRANTS_PER_SECOND_OF_LAG = 100


class Scene:
    """The same for every viewer and language, and shared between threads: change none of it.

    Every `player` here and in the formats is the id of an entry.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.taken = tournament, snapshot.take(tournament)
        self.event, self.entries = self.taken.event, self.taken.entries
        self.taken_at = time.monotonic()
        # For what is cached of it. A version would not do: a rollback or a restore reuses one.
        self.key = uuid4().hex
        self._memo: dict[str, Any] = {}

    def memoized(self, name: str, compute: Callable[[], T]) -> T:
        """Like a cached property, for another module's. It must not refer to the scene.

        With no cycle a scene is freed at once, and not by a collection that stops every table.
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
        """Before the first result only the lot could order anybody."""
        return bool(self.taken.rulings) or any(each.is_finished for each in self.event.meetings)

    @cached_property
    def standings(self) -> list[Standing]:
        """In seed order, until there are places."""
        rows = standings_in(self.taken)
        if self.has_places:
            return rows
        by_entry = {row.entry.pk: row for row in rows}
        return [by_entry[player] for player in self.event.players]

    @cached_property
    def still_in(self) -> dict[int, int]:
        """Those left in a bracket, in the order to list them: by seed, the upper bracket first."""
        course, reached = self.drawn_course, self.reached
        if course is None or not self.tournament.is_running:
            return {}
        players = [player for player, reach in reached.items() if not reach.is_out]
        players.sort(key=lambda p: (reached[p].node.side is Side.LOWER, course.seeds[p]))
        return {player: at for at, player in enumerate(players)}

    @cached_property
    def in_order(self) -> list[Standing]:
        """The standings as they are listed."""
        still_in = self.still_in
        return sorted(self.standings, key=lambda row: still_in.get(row.entry.pk, len(still_in)))

    @cached_property
    def index_of(self) -> dict[int, int]:
        """Where each player is in `in_order`."""
        return {row.entry.pk: at for at, row in enumerate(self.in_order)}

    @cached_property
    def prizes(self) -> tuple[int, list[int]]:
        """The pool, and its shares by place."""
        return pool_and_prizes(self.tournament, self.entries.values())

    def is_for_points(self, round_number: int) -> bool:
        return self.tournament.format_rules.is_for_points(self.event.shape, round_number)

    @cached_property
    def course(self) -> Course | None:
        """Through the bracket as drawn, or as it would be drawn now."""
        if self.tournament.ended_at and not self.event.plan:
            return None
        return self.tournament.format_rules.course(self.event)

    @property
    def drawn_course(self) -> Course | None:
        return self.course if self.event.plan else None

    @cached_property
    def stages(self) -> Stages | None:
        return Stages(self.course.bracket) if self.course else None

    @cached_property
    def reached(self) -> dict[int, Reach]:
        return reaches(self.drawn_course, self.event) if self.drawn_course else {}

    @cached_property
    def last_bracket_round(self) -> int:
        return self.drawn_course.last_round if self.drawn_course else 0

    @cached_property
    def seatings(self) -> list[Sequence[Sequence[int]]]:
        """The players at each table of each round, with those planned ahead in a round robin."""
        format_rules = self.tournament.format_rules
        is_running = self.tournament.is_running
        ahead = (
            format_rules.rounds_ahead(self.event)
            if is_running and isinstance(format_rules, RoundRobin)
            else []
        )
        return [*([each.players for each in round_] for round_ in self.event.rounds), *ahead]

    def meetings_in(self, round_number: int) -> list[MatchState]:
        return [
            self._meeting(round_number, at) for at in range(len(self.seatings[round_number - 1]))
        ]

    def meeting_of(self, player: int, round_number: int) -> MatchState | None:
        tables = self.seatings[round_number - 1] if round_number else []
        at = self.memoized(
            f"seating of round {round_number}",
            lambda: {each: at for at, players in enumerate(tables) for each in players},
        ).get(player)
        return None if at is None else self._meeting(round_number, at)

    def _meeting(self, round_number: int, at: int) -> MatchState:
        if round_number <= len(self.event.rounds):
            return self.event.rounds[round_number - 1][at]
        players = self.seatings[round_number - 1][at]
        return MatchState(round_number, at + 1, [*map(Result, players)], is_finished=False)

    @cached_property
    def fillers(self) -> dict[tuple[int, int, int], str]:
        """The names of the bots that only fill chairs, by round, table and chair."""
        placings = Placing.objects.filter(round__tournament=self.tournament, entry=None)
        rows = placings.values_list("round__number", "match__number", "chair", "player__name")
        return {(round_, table, chair): name for round_, table, chair, name in rows}

    def name(self, player: int) -> str:
        return self.entries[player].player.labelled_name

    def table(self, meeting: MatchState) -> str | None:
        return self.taken.tables.get((meeting.round, meeting.number))

    def shootout(self, meeting: MatchState) -> str | None:
        return self.taken.shootouts.get((meeting.round, meeting.number))

    def is_playing(self, meeting: MatchState) -> bool:
        is_current = self.tournament.is_running and meeting.round == len(self.event.rounds)
        return is_current and not meeting.is_finished


def has_result(meeting: MatchState) -> bool:
    """Whether its own table has closed. A shoot-out may still be playing."""
    return all(result.place for result in meeting.results)


@dataclass
class _Kept:
    lock: threading.Lock = field(default_factory=threading.Lock)
    latest: Scene | None = None
    for_refreshes: Scene | None = None


@lru_cache(MOST_KEPT)
def _kept(_tournament_id: int, _lot_seed: str) -> _Kept:
    return _Kept()


def scene_of(tournament: Tournament) -> Scene:
    """Its own `tournament` may be newer than the one given, and is the one to show."""
    if connection.in_atomic_block:  # it may be rolled back, and must not wait with a lock held
        return Scene(tournament)
    kept = _kept(tournament.pk, tournament.lot_seed)
    if kept.latest and _shows(kept.latest, tournament):
        return kept.latest
    with kept.lock:
        # Read again, so that all who waited share one scene however fast results come in.
        stored = Tournament.objects.get(pk=tournament.pk)
        if not (kept.latest and _shows(kept.latest, stored)):
            kept.latest = Scene(stored)
        return kept.latest


def recent_scene_of(tournament: Tournament, shown_version: int) -> Scene:
    """For a page that refreshes itself, and asks again if it is still behind.

    As a large round ends there are several versions a second, and most can be skipped.
    """
    kept = _kept(tournament.pk, tournament.lot_seed)
    scene = kept.for_refreshes
    if scene is None or _age(scene) >= len(scene.entries) // ENTRANTS_PER_SECOND_OF_LAG:
        scene = kept.for_refreshes = scene_of(tournament)
    return scene if scene.tournament.version >= shown_version else scene_of(tournament)


def _shows(scene: Scene, tournament: Tournament) -> bool:
    is_current = scene.tournament.exact_version == tournament.exact_version
    return is_current and _age(scene) < MAX_AGE_SECONDS


def _age(scene: Scene) -> float:
    return time.monotonic() - scene.taken_at
