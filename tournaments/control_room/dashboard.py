"""What the control room shows. It knows of no card: the organizer may be playing."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Count, Prefetch, prefetch_related_objects
from django.utils import timezone

from games.engine import attendance
from games.engine.live import LiveTable
from games.lifecycle import substitutes
from games.models import Seat
from tournaments.control_room import seating, stale_forms, timing
from tournaments.control_room.search import TABLES_PER_PAGE, Search
from tournaments.control_room.unseated import unseated
from tournaments.models import KeptApart, Match, Placing, Round, Tournament, current_matches
from tournaments.pages.public_state import public_state_of
from tournaments.rulings import calls
from tournaments.schedule import estimate

SLOW_TURN = timedelta(seconds=30)


@dataclass(frozen=True)
class Chair:
    seat: Seat
    is_offline: bool
    is_awaited: bool
    has_hands_left: bool

    @property
    def is_needed(self) -> bool:
        """Whether play depends on its player."""
        return not (self.seat.player.is_house_bot or self.seat.replaced_by_id)

    @property
    def can_be_replaced(self) -> bool:
        return self.is_needed and self.has_hands_left

    @property
    def is_missing(self) -> bool:
        return self.is_needed and (self.is_offline or self.seat.is_away)


@dataclass(frozen=True)
class Watch:
    """One match, as the organizer sees it."""

    match: Match
    live: LiveTable | None
    """Empty unless it is being played on screens."""
    offline: list[int]
    player_count: int

    @cached_property
    def chairs(self) -> list[Chair]:
        if (live := self.live) is None:
            return []
        return [
            Chair(
                seat,
                is_offline=seat.player_id in self.offline,
                is_awaited=seat in live.awaited,
                has_hands_left=substitutes.can_be_replaced(live, seat),
            )
            for seat in live.seated
        ]

    @property
    def is_too_late_to_replace(self) -> bool:
        return any(chair.is_missing and not chair.has_hands_left for chair in self.chairs)

    @property
    def is_over(self) -> bool:
        return bool(self.match.finished_at or (self.match.table and self.match.table.closed_at))

    @property
    def is_paused(self) -> bool:
        return bool(self.live and self.live.table.paused_at)

    @property
    def waits_for(self) -> Seat | None:
        """Not where deals are shared: who leads would tell which chair took the trick."""
        return self.live.to_move if self.live and not self.live.table.keeps_in_step else None

    @property
    def waited(self) -> timedelta | None:
        """How long the turn has lasted. Where deals are shared, only once that is trouble."""
        if not (self.live and (started := self.live.table.turn_started_at)):
            return None
        waited = max(timedelta(), (self.live.table.deserted_at or self.live.clock_time) - started)
        return waited if self.waits_for or waited >= SLOW_TURN else None

    @property
    def waited_clock(self) -> str:
        seconds = int((self.waited or timedelta()).total_seconds())
        return f"{seconds // 60}:{seconds % 60:02}"

    @property
    def is_slow(self) -> bool:
        return not self.is_paused and (self.waited or timedelta()) >= SLOW_TURN

    @property
    def is_in_trouble(self) -> bool:
        return self.is_slow or any(chair.is_missing for chair in self.chairs)

    @property
    def hands_left(self) -> float:
        """The latest hand counts as half, since how far it has gone may be a secret."""
        if self.live is None:
            return 0
        return max(0, (self.live.hands_planned or 0) - self.live.hand_number) + 0.5

    @property
    def urgency(self) -> tuple[Any, ...]:
        """Trouble, then the paused, then those with most left to play."""
        pressing = (not self.is_in_trouble, not self.is_paused, self.is_over)
        return *pressing, -self.hands_left, self.match.number, self.match.is_shootout


@dataclass(frozen=True)
class HeldTable:
    match: Match
    placings: list[Placing]
    should_be_apart: list[KeptApart]


def dashboard_context(
    tournament: Tournament, viewer_id: int | None = None, asked: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """In the same few queries, however many tables there are.

    `viewer_id` is a player's, and `asked` is the query string.
    """
    search = Search(tournament, asked or {})
    page: dict[str, Any] = {
        "tournament": tournament,
        "search": search,
        "announcements": list(tournament.announcements.all()[:3]),
    }
    if not tournament.is_running:
        return page
    watches = [] if tournament.next_round_at else _watches(tournament, viewer_id)
    playing = [watch.live.table for watch in watches if watch.live]
    count, possible = timing.rounds_for_points(tournament), timing.possible_rounds(tournament)
    held = seating.held_round(tournament) if tournament.is_previewing else None
    tables_left = sum(not watch.is_over for watch in watches)
    has_clocks = not tournament.is_in_person or bool(tournament.time_cap_minutes)
    round_ = watches[0].match.round if watches else None
    left_out = [] if tournament.is_played_out else unseated(tournament, held or round_)
    reasons = ((why, entry) for why, entries in left_out for entry in entries)
    shown = search.tables(watches, "tables", lambda watch: watch.match.pk)
    prefetch_related_objects([watch.match for watch in shown if not watch.live], _players())
    prefetch_related_objects([each.seat for watch in shown for each in watch.chairs], "replaced_by")
    return page | {
        "watches": shown,
        "table_count": len(watches),
        "troubled_count": sum(watch.is_in_trouble for watch in watches),
        "round": round_,
        "stage_seen": stale_forms.as_seen(tournament, [stale_forms.STAGE]),
        "unseated": search.players(reasons, "unseated", lambda each: each[1].player_id),
        "tables_left": tables_left,
        "has_paused_tables": any(watch.is_paused for watch in watches),
        "can_call_last": any(not table.is_in_last_rotation for table in playing),
        "can_add_time": tables_left > 0 and has_clocks,
        "can_postpone": timing.can_postpone_round(tournament),
        "more_rounds": count + 1 if count + 1 in possible else None,
        "fewer_rounds": count - 1 if count - 1 in possible else None,
        "away_entries": search.entries(tournament.away(), "away"),
        "finish": _finish(tournament, watches),
        "preview": held and _preview(tournament, held, search),
    }


def standings_at_rest(tournament: Tournament, search: Search) -> dict[str, Any]:
    """Only in a break and at the finish. During a round the tables need the room."""
    if not (tournament.takes_rulings and (tournament.is_finished or tournament.next_round_at)):
        return {}
    public = public_state_of(tournament)
    return search.standings(public) | {"pool": public.prizes[0]}


def _players() -> "Prefetch[Any]":
    return Prefetch("placings", Placing.ever_drawn.select_related("player"))


def _watches(tournament: Tournament, viewer_id: int | None) -> list[Watch]:
    matches = list(current_matches(tournament).select_related("table").prefetch_related("round"))
    if not matches:
        return []
    tables = [match.table.pk for match in matches if match.table and not match.table.closed_at]
    lives = LiveTable.load(tables)
    audiences = attendance.audiences(list(lives))
    placings = Placing.ever_drawn.filter(round=matches[0].round)
    sizes = dict(placings.order_by().values_list("match").annotate(Count("pk")))
    watches = []
    for match in matches:
        live = lives.get(match.table_id or 0)
        elsewhere = audiences[live.table.pk].offline if live else []
        # She has no socket at her table because she is looking at this page.
        offline = [each for each in elsewhere if each != viewer_id]
        watches.append(Watch(match, live, offline, sizes.get(match.pk, 0)))
    return sorted(watches, key=lambda watch: watch.urgency)


def _preview(tournament: Tournament, held: Round, search: Search) -> dict[str, Any]:
    pairs = list(KeptApart.objects.for_tournament(tournament.pk).select_related("one", "other"))
    tables = []
    for match in (
        Match.ever_drawn.filter(round=held).prefetch_related(_players()).order_by("number")
    ):
        placings = list(match.placings.all())
        players = {placing.player_id for placing in placings}
        together = [pair for pair in pairs if {pair.one_id, pair.other_id} <= players]
        tables.append(HeldTable(match, placings, together))
    if len(tables) > TABLES_PER_PAGE:
        tables.sort(key=lambda table: not table.should_be_apart)
    return {
        "round": held,
        "tables": search.tables(tables, "seating", lambda table: table.match.pk),
        "seen": stale_forms.as_seen(tournament, [stale_forms.STAGE, stale_forms.SEATING]),
        "can_swap": seating.swappable(held).exists(),
        "is_out_of_date": seating.is_out_of_date(tournament, held),
    }


def _finish(tournament: Tournament, watches: list[Watch]) -> datetime:
    """If whatever is paused or held went on now."""
    now, number = timezone.now(), tournament.round_number
    # A bracket was built for all who entered; other rounds seat only those who are left.
    field = tournament.still_playing() if tournament.has_points else tournament.entries.all()
    later = estimate.length(tournament, field.count(), after_round=number)
    if number >= tournament.rounds_planned:
        later = timedelta()
    if tournament.next_round_at:
        rest = max(timedelta(), tournament.next_round_at - tournament.clock_time)
        return max(now + rest, calls.hold_ends_at(tournament) or now) + later
    slowest = max((_time_left(tournament, watch) for watch in watches), default=timedelta())
    rest = timedelta(seconds=tournament.break_seconds if later else 0)
    return now + slowest + rest + later


def _time_left(tournament: Tournament, watch: Watch) -> timedelta:
    if watch.is_over:
        return timedelta()
    if live := watch.live:
        table = live.table
        return estimate.hands_length(tournament, table.chairs, watch.hands_left, table.turn_seconds)
    whole = estimate.round_length(tournament, watch.player_count)
    return max(timedelta(), watch.match.round.clock_started_at + whole - tournament.clock_time)
