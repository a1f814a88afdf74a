"""Opens the live tables of a round."""

import time
from functools import partial
from itertools import groupby
from operator import attrgetter

from django.db.models import Max, QuerySet
from django.utils import timezone

from core.db import bulk, writer
from games import current_seats
from games.lifecycle import between_hands
from games.lifecycle.controls import stand_up
from games.lifecycle.opening import open_tables
from games.models import Seat, Table
from tournaments import notices
from tournaments.locking import locked, save_and_publish
from tournaments.models import Match, Placing, Round, Tournament
from tournaments.models.tournaments import EVENING
from tournaments.pages import titles
from tournaments.rounds import bulk_actions

BATCH_SIZE = 20


def open_waiting(tournament: Tournament) -> None:
    """Give a table to each match that has none, in transactions too short to delay a move."""
    titles.stages_of_tables(tournament)  # for the notices, and too slow to read under the lock
    seats, is_more = [], True
    while is_more:
        opened, is_more = writer.write_in_queue(partial(_open_a_batch, tournament.pk))
        seats += opened
        if is_more:
            time.sleep(bulk_actions.STEP_PAUSE_SECONDS)
    # Call the players last, or the first to arrive would slow the opening of the other tables.
    # After a crash, heartbeats call them.
    current_seats.push_taken(seats)


def _open_a_batch(tournament_id: int) -> tuple[list[Seat], bool]:
    """Open some tables. Return the new seats, and whether any matches still need a table."""
    with locked(tournament_id) as tournament:
        seats, is_more = _open_some(tournament), any_waiting(tournament_id)
        if not is_more:
            save_and_publish(tournament)
        return seats, is_more


def release_next_deal(tournament: Tournament, round_: Round) -> bool:
    """Start a duplicate round's next deal if all its tables wait for it. Return True if so."""
    return (
        round_.commitment_id is not None
        and between_hands.are_all_waiting(Table.objects.filter(match__round=round_))
        and not round_.matches.filter(table=None).exists()
        and bulk_actions.at_tables(tournament, bulk_actions.Kind.NEXT_DEAL, round_)
    )


def any_waiting(tournament_id: int) -> bool:
    return _without_a_table(tournament_id).exists()


def _without_a_table(tournament_id: int) -> QuerySet[Match]:
    in_play = Match.objects.filter(
        finished_at=None, round__tournament__ended_at=None, round__tournament__paused_at=None
    )
    in_play = in_play.filter(round__tournament__is_in_person=False)
    return in_play.filter(round__tournament=tournament_id, table=None)


def _open_some(tournament: Tournament) -> list[Seat]:
    waiting = _without_a_table(tournament.pk).select_related("round").order_by("pk")
    matches = list(waiting[:BATCH_SIZE])
    if not matches:  # another worker was quicker
        return []
    placings = Placing.objects.filter(match__in=matches).select_related("player")
    called = {
        match: [placing.player for placing in own]
        for match, own in groupby(placings, attrgetter("match_id"))
    }
    announcement = _recent_announcement(tournament)
    seatings = [
        (_new_table(tournament, match, announcement), called[match.pk]) for match in matches
    ]
    stand_up([player for _, players in seatings for player in players])
    seats = open_tables(seatings, tournament.stack)
    for match, (table, _) in zip(matches, seatings, strict=True):
        match.table_id = table.pk
    bulk.update(matches, "table")
    urls = {
        match.pk: table.get_absolute_url()
        for match, (table, _) in zip(matches, seatings, strict=True)
    }
    notices.tables_ready(tournament, matches, urls)
    return seats


def _recent_announcement(tournament: Tournament) -> str:
    """Return the latest announcement, if it was made since the last round that was played.

    Before the first round, it counts if it was made this evening.
    """
    if (latest := tournament.announcements.first()) is None:
        return ""
    played = tournament.rounds.filter(matches__is_walkover=False).aggregate(at=Max("finished_at"))
    return latest.text if latest.at >= (played["at"] or timezone.now() - EVENING) else ""


def _new_table(tournament: Tournament, match: Match, announcement: str) -> Table:
    table = Table(
        ante=tournament.ante_in(match.round.number),
        rotations=tournament.rotations,
        **tournament.pace(),
        **tournament.house_rules(),
    )
    table.programs_allowed, table.announcement = tournament.programs_allowed, announcement
    if match.is_shootout:
        table.rotations, table.plays_extra_hands = 1, False
    if shared := match.round.commitment_id:
        table.commitment_id, table.keeps_in_step, table.shown_up_to = shared, True, 0
        table.reset_stack, table.plays_extra_hands = tournament.stack, False
    return table
