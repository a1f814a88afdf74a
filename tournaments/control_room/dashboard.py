"""The context of the control room's page. It shows no cards, as the organizer may be playing."""

from collections import defaultdict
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
from games.models import Seat, Table
from tournaments.control_room import seating, stale_forms, timing
from tournaments.control_room.search import TABLES_PER_PAGE, Search
from tournaments.control_room.unseated import unseated
from tournaments.models import KeptApart, Match, Placing, Round, Tournament, current_matches
from tournaments.pages.public_state import public_state_of
from tournaments.results.podiums import podium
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
class MatchStatus:
    """The status of one match, as the organizer sees it."""

    match: Match
    live: LiveTable | None
    """None unless the match is being played online now."""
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
    def chairs_and_entries(self) -> list[tuple[Chair, int | None]]:
        """Each chair with the id of its player's entry, if they have one."""
        entries = {each.player_id: each.entry_id for each in self.match.placings.all()}
        return [(chair, entries.get(chair.seat.player_id)) for chair in self.chairs]

    @property
    def is_too_late_to_replace(self) -> bool:
        return any(chair.is_missing and not chair.has_hands_left for chair in self.chairs)

    @property
    def is_over(self) -> bool:
        return bool(self.match.finished_at or (self.match.table_id and not self.live))

    @property
    def is_paused(self) -> bool:
        return bool(self.live and self.live.table.paused_at)

    @property
    def waits_for(self) -> Seat | None:
        """The seat to move. It is hidden in duplicate, where it would reveal who took the trick."""
        return self.live.to_move if self.live and not self.live.table.keeps_in_step else None

    @property
    def waited(self) -> timedelta | None:
        """How long the turn has lasted. In duplicate it is shown only once the turn is slow."""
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
        """The hands left to play. The current one counts as half, as its progress may be secret."""
        if self.live is None:
            return 0
        return max(0, (self.live.hands_planned or 0) - self.live.hand_number) + 0.5

    @property
    def urgency(self) -> tuple[Any, ...]:
        """The sort key: tables in trouble, then paused ones, then those with most left to play."""
        pressing = (not self.is_in_trouble, not self.is_paused, self.is_over)
        return *pressing, -self.hands_left, self.match.number, self.match.is_shootout


@dataclass(frozen=True)
class HeldTable:
    """A table of a round whose seating waits for the organizer to release it."""

    match: Match
    placings: list[Placing]
    should_be_apart: list[KeptApart]


def dashboard_context(
    tournament: Tournament, viewer_id: int | None = None, query: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Return the page's context, in the same few queries however many tables there are.

    `viewer_id` is the id of the organizer's player. `query` holds the search and each list's page.
    """
    search = Search(tournament, query or {})
    page: dict[str, Any] = {
        "tournament": tournament,
        "search": search,
        "announcements": list(tournament.announcements.all()[:3]),
    }
    if not tournament.is_running:
        return page
    statuses = [] if tournament.next_round_at else _statuses(tournament, viewer_id)
    playing = [status.live.table for status in statuses if status.live]
    count, possible = timing.rounds_for_points(tournament), timing.possible_rounds(tournament)
    held = seating.held_round(tournament) if tournament.is_previewing else None
    tables_left = sum(not status.is_over for status in statuses)
    has_clocks = not tournament.is_in_person or bool(tournament.time_cap_minutes)
    round_ = statuses[0].match.round if statuses else None
    left_out = [] if tournament.is_played_out else unseated(tournament, held or round_)
    reasons = ((why, entry) for why, entries in left_out for entry in entries)
    shown = search.tables(statuses, "tables", lambda status: status.match.pk)
    if not tournament.is_in_person:  # in person, the `results_desk` tag lists the tables
        prefetch_related_objects([each.match for each in shown], _players())
    prefetch_related_objects(
        [each.seat for status in shown for each in status.chairs], "replaced_by"
    )
    return page | {
        "statuses": shown,
        "table_count": len(statuses),
        "troubled_count": sum(status.is_in_trouble for status in statuses),
        "round": round_,
        "stage_seen": stale_forms.as_seen(tournament, [stale_forms.STAGE]),
        "unseated": search.players(reasons, "unseated", lambda each: each[1].player_id),
        "tables_left": tables_left,
        "has_paused_tables": any(status.is_paused for status in statuses),
        "can_call_last": any(not table.is_in_last_rotation for table in playing),
        "can_add_time": tables_left > 0 and has_clocks,
        "can_postpone": timing.can_postpone_round(tournament),
        "more_rounds": count + 1 if count + 1 in possible else None,
        "fewer_rounds": count - 1 if count - 1 in possible else None,
        "away_entries": search.entries(tournament.away(), "away"),
        "finish": _estimated_finish(tournament, statuses),
        "preview": held and _preview(tournament, held, search),
    }


def standings_between_rounds(tournament: Tournament, search: Search) -> dict[str, Any]:
    """Return the standings in a break or at the finish. During a round the tables fill the page."""
    if not (tournament.takes_rulings and (tournament.is_finished or tournament.next_round_at)):
        return {}
    public = public_state_of(tournament)
    return search.standings(public) | {"pool": public.prizes[0], "podium": podium(tournament)}


def _players() -> "Prefetch[Any]":
    return Prefetch("placings", Placing.ever_drawn.select_related("player"))


def _statuses(tournament: Tournament, viewer_id: int | None) -> list[MatchStatus]:
    # `select_related("table")` would build each table twice, in a reference cycle with its match.
    matches = list(current_matches(tournament).prefetch_related("round"))
    if not matches:
        return []
    open_tables = Table.objects.filter(match__round=matches[0].round, closed_at=None)
    lives = LiveTable.load(list(open_tables.values_list("pk", flat=True)))
    audiences = attendance.audiences(list(lives))
    placings = Placing.ever_drawn.filter(round=matches[0].round)
    sizes = dict(placings.order_by().values_list("match").annotate(Count("pk")))
    statuses = []
    for match in matches:
        live = lives.get(match.table_id or 0)
        elsewhere = audiences[live.table.pk].offline if live else []
        # An organizer who is playing has no socket at their table while they look at this page.
        offline = [each for each in elsewhere if each != viewer_id]
        statuses.append(MatchStatus(match, live, offline, sizes.get(match.pk, 0)))
    return sorted(statuses, key=lambda status: status.urgency)


def _preview(tournament: Tournament, held: Round, search: Search) -> dict[str, Any]:
    pairs = list(KeptApart.objects.for_tournament(tournament.pk).select_related("one", "other"))
    matches = Match.ever_drawn.filter(round=held)
    match_of = dict(Placing.ever_drawn.filter(round=held).values_list("player", "match"))
    together = defaultdict(list)
    for pair in pairs:
        if (match_id := match_of.get(pair.one_id)) and match_id == match_of.get(pair.other_id):
            together[match_id].append(pair)
    ids = list(matches.order_by("number").values_list("pk", flat=True))
    if len(ids) > TABLES_PER_PAGE:
        ids.sort(key=lambda pk: pk not in together)

    def load(shown: list[int]) -> dict[int, HeldTable]:
        return {
            match.pk: HeldTable(match, list(match.placings.all()), together.get(match.pk, []))
            for match in matches.filter(pk__in=shown).prefetch_related(_players())
        }

    return {
        "round": held,
        "tables": search.matches(ids, "seating", load),
        "seen": stale_forms.as_seen(tournament, [stale_forms.STAGE, stale_forms.SEATING]),
        "can_swap": seating.swappable(held).exists(),
        "is_out_of_date": seating.is_out_of_date(tournament, held),
    }


def _estimated_finish(tournament: Tournament, statuses: list[MatchStatus]) -> datetime:
    """Estimate when the tournament ends, assuming that anything paused or held goes on now."""
    now, number = timezone.now(), tournament.round_number
    # A bracket was built for all who entered; other rounds seat only those who are left.
    field = tournament.still_playing() if tournament.has_points else tournament.entries.all()
    later = estimate.length(tournament, field.count(), after_round=number)
    if number >= tournament.rounds_planned:
        later = timedelta()
    if tournament.next_round_at:
        rest = max(timedelta(), tournament.next_round_at - tournament.clock_time)
        return max(now + rest, calls.hold_ends_at(tournament) or now) + later
    slowest = max((_time_left(tournament, status) for status in statuses), default=timedelta())
    rest = timedelta(seconds=tournament.break_seconds if later else 0)
    return now + slowest + rest + later


def _time_left(tournament: Tournament, status: MatchStatus) -> timedelta:
    if status.is_over:
        return timedelta()
    if live := status.live:
        table = live.table
        return estimate.hands_length(
            tournament, table.chairs, status.hands_left, table.turn_seconds
        )
    whole = estimate.round_length(tournament, status.player_count)
    return max(timedelta(), status.match.round.clock_started_at + whole - tournament.clock_time)
