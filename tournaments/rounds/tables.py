"""The live tables of a round."""

import time
from functools import partial
from itertools import groupby
from operator import attrgetter

from django.db.models import Max, QuerySet
from django.utils import timezone

from games import lockstep, summons
from games.models import Seat, Table
from games.opening import open_tables
from games.standing_up import stand_up
from realtime import prepared, writer
from tournaments.changes import locked, save_and_publish
from tournaments.models import Match, Placing, Round, Tournament
from tournaments.models.tournaments import EVENING

AT_A_TIME = 20
BREATH_SECONDS = 0.005
"""For the sweep and for pages, which take SQLite's lock for themselves."""


def open_waiting(tournament_id: int) -> None:
    """Give a table to each match that has none, in transactions too short to hold up a move."""
    seats, is_more = [], bool(_any_waiting(tournament_id))
    while is_more:
        taken, is_more = writer.write_in_queue(partial(_open_a_batch, tournament_id))
        seats += taken
        if is_more:
            time.sleep(BREATH_SECONDS)
    # Only now, or the first to come would slow the rest. After a crash, heartbeats call them.
    summons.announce_seats(seats)


def _open_a_batch(tournament_id: int) -> tuple[list[Seat], bool]:
    """Returns the new seats, and whether any matches are left."""
    with locked(tournament_id) as tournament:
        seats, is_more = _open_some(tournament), bool(_any_waiting(tournament_id))
        if not is_more:
            save_and_publish(tournament)
        return seats, is_more


def keep_in_step(round_: Round) -> None:
    if round_.commitment_id and not _any_still_playing(round_.pk):
        tables = list(round_.matches.values_list("table", flat=True))
        if None not in tables:
            lockstep.go_on_together(tables)


@prepared.Query
def _any_still_playing(round_id: int) -> QuerySet[Match, tuple[int]]:
    """Each table asks after each deal, and all but the last are spared a list of the others."""
    playing = Match.objects.filter(round=round_id, table__is_held=False, table__closed_at=None)
    return playing.values_list("pk")[:1]


def _without_a_table(tournament_id: int) -> QuerySet[Match]:
    in_play = Match.objects.filter(
        finished_at=None, round__tournament__ended_at=None, round__tournament__paused_at=None
    )
    in_play = in_play.filter(round__tournament__is_in_person=False)
    return in_play.filter(round__tournament=tournament_id, table=None)


@prepared.Query
def _any_waiting(tournament_id: int) -> QuerySet[Match, tuple[int]]:
    return _without_a_table(tournament_id).values_list("pk")[:1]


def _open_some(tournament: Tournament) -> list[Seat]:
    waiting = _without_a_table(tournament.pk).select_related("round").order_by("pk")
    matches = list(waiting[:AT_A_TIME])
    if not matches:  # another worker was quicker
        return []
    placings = Placing.objects.filter(match__in=matches).select_related("player")
    called = {
        match: [placing.player for placing in own]
        for match, own in groupby(placings, attrgetter("match_id"))
    }
    announcement = _recent_announcement(tournament)
    seatings = [(_policy(tournament, match, announcement), called[match.pk]) for match in matches]
    stand_up([player for _, players in seatings for player in players])
    seats = open_tables(seatings, tournament.stack)
    for match, (table, _) in zip(matches, seatings, strict=True):
        match.table = table
    prepared.update(matches, "table")
    return seats


def _recent_announcement(tournament: Tournament) -> str:
    """The latest since a round was last played out, or else of this evening."""
    if (latest := tournament.announcements.first()) is None:
        return ""
    played = tournament.rounds.filter(matches__is_walkover=False).aggregate(at=Max("finished_at"))
    return latest.text if latest.at >= (played["at"] or timezone.now() - EVENING) else ""


def _policy(tournament: Tournament, match: Match, announcement: str) -> Table:
    table = Table(ante=tournament.ante, rotations=tournament.rotations, **tournament.pace())
    table.programs_allowed, table.announcement = tournament.programs_allowed, announcement
    if match.is_shootout:
        table.rotations, table.plays_extra_hands = 1, False
    if shared := match.round.commitment_id:
        table.commitment_id, table.keeps_in_step, table.shown_up_to = shared, True, 0
        table.reset_stack, table.plays_extra_hands = tournament.stack, False
    return table
