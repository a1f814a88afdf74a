"""What a player whose table has closed is told of the tournament.

A whole round may ask at once, so this reads a few rows by their keys. Only a bracket needs the
standings, which all who ask share.
"""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, QuerySet

from accounts.models import Member
from games.models import Table
from realtime import prepared
from tournaments.display.entry_panel import Situation, elimination
from tournaments.models import Entry, Placing

SOONEST_MS = 3000
MS_PER_ENTRANT = 40
"""So a field of any size looks again no more than 25 times a second in all."""


@dataclass(frozen=True)
class WhatNext:
    entry: Entry
    players: int
    round_number: int
    """That of the closed table."""

    @property
    def is_waiting_for_tables(self) -> bool:
        tournament = self.entry.tournament
        is_playing = tournament.is_running and not (
            tournament.next_round_at or tournament.paused_at
        )
        return is_playing and tournament.round_number == self.round_number

    @cached_property
    def out(self) -> Situation | None:
        """Why no table is left for them, if that is so."""
        entry, tournament = self.entry, self.entry.tournament
        if not tournament.is_running or entry.retired_at or entry.is_disqualified:
            return None
        out = elimination(tournament, entry.player_id)
        is_called = out and tournament.round_number > self.round_number and _if_seated(entry.pk)
        return None if is_called else out

    @property
    def may_play_on(self) -> bool:
        entry = self.entry
        has_left = entry.retired_at or entry.is_away or entry.is_disqualified
        return entry.tournament.is_running and not (has_left or self.out)

    @property
    def will_play_on(self) -> bool:
        """Nobody is knocked out of a round for points."""
        tournament = self.entry.tournament
        is_for_points = tournament.system.is_for_points(tournament.shape, self.round_number + 1)
        return self.may_play_on and is_for_points and tournament.round_number == self.round_number

    @property
    def look_again_in_ms(self) -> int | None:
        is_running = self.entry.tournament.is_running
        return max(SOONEST_MS, self.players * MS_PER_ENTRANT) if is_running else None


def what_next(table: Table, member: Member) -> WhatNext | None:
    """Nothing while the table plays, or for somebody who only watched it."""
    if not (table.closed_at and (placings := _placing(table.pk, member.player_id))):
        return None
    [placing] = placings
    assert placing.entry
    [(_, players)] = _headcount(placing.entry.tournament_id)
    return WhatNext(placing.entry, players, placing.round.number)


@prepared.Query
def _placing(table_id: int, player_id: int) -> QuerySet[Placing]:
    own = Placing.objects.filter(match__table=table_id, entry__player=player_id)
    return own.select_related("entry__tournament", "round")


@prepared.Query
def _if_seated(entry_id: int) -> QuerySet[Placing, tuple[int]]:
    return Placing.objects.filter(entry=entry_id, match__finished_at=None).values_list("pk")


@prepared.Query
def _headcount(tournament_id: int) -> QuerySet[Entry, tuple[int, int]]:
    entries = Entry.objects.filter(tournament=tournament_id)
    return entries.values_list("tournament").annotate(Count("pk"))
