"""What is at stake at a tournament's table: where its players stand, and where they would.

"Would" means if every table of the round ended as it stands. Counting one table alone would lift
all its players over those whose points are yet to come. Only what any spectator sees is used.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from django.core.cache import caches
from django.db import models
from django.db.models import F, Q
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.models import Seat, Table
from games.rules.table import places
from tournaments.formats.brackets.ties import tied_at_the_cut
from tournaments.formats.ranking import Criterion
from tournaments.formats.state import MatchState, Result
from tournaments.models import Match, Tournament
from tournaments.pages.public_state import (
    ENTRANTS_PER_SECOND_OF_LAG,
    PublicState,
    has_result,
    public_state_of,
    recent_public_state_of,
)
from tournaments.results.standings import standings_in


class Fate(models.TextChoices):
    """What a place at a bracket's table leads to."""

    WINS = "wins", pgettext_lazy("a player's outlook", "Wins")
    GOES_ON = "goes_on", pgettext_lazy("a player's outlook", "Goes on")
    SHOOTOUT = "shootout", pgettext_lazy("a player's outlook", "Shoot-out")
    BEHIND = "behind", pgettext_lazy("a player's outlook", "Behind")


@dataclass(frozen=True)
class Line:
    player: Player
    table_place: int | None
    """None in duplicate, where it would tell which chair has the good cards."""
    place: int | None
    """In the standings. None before the first result, and in a bracket."""
    projected_place: int | None
    fate: Fate | None

    @property
    def climb(self) -> int:
        return self.place - self.projected_place if self.place and self.projected_place else 0


@dataclass(frozen=True)
class _Projection:
    results: Mapping[str, Sequence[Result]]
    """Each table's results as they stand, by its code."""
    places: Mapping[int, int]
    """Each entry's place in the standings. Empty unless the round is played for points."""


def stakes_at(table: Table) -> list[Line]:
    """Return a line for each entrant at the table, the leader first. Empty once it has a result."""
    row = Match.objects.filter(table=table).select_related("round__tournament").first()
    if row is None or row.finished_at or not row.round.tournament.is_running:
        return []
    # Every result is a new version, and each spectator asks after each hand, so most are skipped.
    public = recent_public_state_of(row.round.tournament, shown_version=0)
    if not _in_latest_round(public, table):
        public = public_state_of(row.round.tournament)
    if (match := _in_latest_round(public, table)) is None:
        return []
    projection = _projection(public)
    as_seated = match.shootout_results if row.is_shootout else match.results
    match = replace(match, results=projection.results.get(table.code, as_seated))
    is_ranked = public.has_places and public.is_for_points(match.round)
    lines = [
        Line(
            public.entries[result.player].player,
            result.place or None,
            public.in_order[public.index_of[result.player]].place if is_ranked else None,
            projection.places.get(result.player),
            None if row.is_shootout else _fate(match, result),
        )
        for result in match.results
        if result.player is not None
    ]
    return sorted(lines, key=lambda line: (line.table_place or 0, line.place or 0))


def _in_latest_round(public: PublicState, table: Table) -> MatchState | None:
    matches = (each for round_ in public.state.rounds[-1:] for each in round_)
    return next((m for m in matches if table.code in (public.table(m), public.shootout(m))), None)


def _fate(match: MatchState, result: Result) -> Fate | None:
    if match.advancing is None:
        return None
    if result.player in tied_at_the_cut(match):
        return Fate.SHOOTOUT
    if result.absent or result.place > match.advancing:
        return Fate.BEHIND
    return Fate.WINS if match.advancing == 1 else Fate.GOES_ON


def _projection(public: PublicState) -> _Projection:
    """A large field is slow to rank, so its spectators share a projection for some seconds."""
    if public.tournament.format_rules.shares_deals:
        return _Projection({}, {})
    seconds = len(public.entries) // ENTRANTS_PER_SECOND_OF_LAG
    found = caches["pages"].get_or_set(f"stakes:{public.key}", lambda: _project(public), seconds)
    return cast(_Projection, found)


def _project(public: PublicState) -> _Projection:
    seats, results, matches = _seats_by_table(public.tournament), {}, []
    for match in public.state.rounds[-1]:
        shootout, code = public.shootout(match), public.table(match)
        if shootout in seats:
            results[shootout] = _as_they_stand(public, match.shootout_results, seats[shootout])
        if code in seats and not has_result(match):
            results[code] = _as_they_stand(public, match.results, seats[code])
            matches.append(replace(match, results=results[code], is_finished=True))
        else:
            matches.append(match)
    is_for_points = public.is_for_points(len(public.state.rounds))
    return _Projection(results, dict(_places_after(public, matches)) if is_for_points else {})


def _seats_by_table(tournament: Tournament) -> dict[str, list[Seat]]:
    """Read whoever holds each chair of the round, or held it when its table closed."""
    seats = Seat.objects.filter(
        Q(left_at=None) | Q(place__isnull=False),
        table__match__round__tournament=tournament,
        table__match__round__number=tournament.round_number,
    ).annotate(code=F("table__code"), balance=F("stack__balance"))
    found: dict[str, list[Seat]] = defaultdict(list)
    for seat in seats.order_by("chair"):
        if seat.final_stack is None:
            seat.final_stack = seat.balance
        found[seat.code].append(seat)
    return found


def _as_they_stand(
    public: PublicState, seated: Sequence[Result], seats: list[Seat]
) -> list[Result]:
    finishes = [seat.finish() for seat in seats]
    return [
        replace(
            seated[seat.chair],
            place=place,
            absent=finish.absent,
            chips=finish.stack - public.tournament.stack,
            hands_won=seat.hands_won,
        )
        for seat, finish, place in zip(seats, finishes, places(finishes), strict=True)
    ]


def _places_after(public: PublicState, matches: list[MatchState]) -> Iterator[tuple[int, int]]:
    """Yield each entry with its place. The lot stays secret until there is a real result."""
    state = replace(public.state, rounds=[*public.state.rounds[:-1], matches])
    place, is_level = 0, False
    for row in standings_in(replace(public.snapshot, state=state)):
        place = place if is_level else row.place
        is_level = row.ahead_on is Criterion.LOT and not public.has_places
        yield row.entry.pk, place
