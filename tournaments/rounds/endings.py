"""Finishes or cancels a tournament. Either empties its prize pool."""

from copy import copy
from typing import NamedTuple

from django.utils import timezone

from banks import ledger
from banks.ledger import Line
from banks.models import Reason
from core.db import bulk
from tournaments import notices
from tournaments.entries.registration import refund
from tournaments.locking import set_status
from tournaments.models import Tournament
from tournaments.ratings.update import PreparedUpdate, prepare, rate
from tournaments.results import snapshots
from tournaments.results.prizes import prizes_due
from tournaments.results.standings import Standing, standings_in
from tournaments.rounds import bulk_actions
from tournaments.rounds.bulk_actions import Kind


class FinalResults(NamedTuple):
    version: int
    rows: list[Standing]
    ratings: PreparedUpdate | None


def final_results(tournament: Tournament) -> FinalResults:
    """Compute the standings and ratings. This is the slow part of a finish, and needs no lock."""
    snapshot = snapshots.take(tournament)
    return FinalResults(tournament.version, standings_in(snapshot), prepare(snapshot))


def finish(tournament: Tournament, results: FinalResults) -> None:
    """Store the places, pay the prizes and update the ratings.

    Only players who took part can win. If nobody was ever present, the tournament is cancelled.
    """
    if results.version != tournament.version:
        results = final_results(tournament)
    rows = results.rows
    winners = [row.entry for row in rows if row.took_part]
    if not (winners and any(row.was_present for row in rows)):
        call_off_and_refund(tournament)
        return
    key, pool, mint = f"tournament:{tournament.pk}", tournament.pool_id, ledger.mint()
    # Players who were never seated get a refund, even if since removed or disqualified.
    unseated = [row.entry for row in rows if not row.scores]
    refunds = [copy(entry) for entry in unseated]
    for entry in unseated:
        entry.paid = 0
    prizes = prizes_due(tournament, rows)
    for row in rows:
        entry = row.entry
        entry.place, entry.took_part, entry.prize = (
            row.place,
            row.took_part,
            prizes.get(entry.pk, 0),
        )
    lines = [Line(pool, entry.player.wallet_id, entry.prize) for entry in winners if entry.prize]
    ledger.lock([mint, *(e.player.wallet_id for e in refunds), *(to for _, to, _ in lines)])
    refund(tournament, refunds)
    ledger.post(f"{key}:added", Reason.GRANT, [Line(mint, pool, tournament.added_prize)])
    ledger.post(f"{key}:prizes", Reason.PRIZE, lines)
    bulk.update([row.entry for row in rows], "place", "took_part", "paid", "prize")
    _end(tournament, Tournament.Status.FINISHED)
    if tournament.is_backdated:  # ratings and lists of results are ordered by `ended_at`
        played_until = tournament.starts_at + tournament.estimated_length(len(rows))
        tournament.ended_at = min(played_until, timezone.now())
    bulk_actions.at_entries(tournament, Kind.TELL_RESULTS)
    rate(tournament, results.ratings)


def call_off_and_refund(tournament: Tournament) -> None:
    """Cancel it and stop play at once. If it is large, `progress.advance` does the rest."""
    _end(tournament, Tournament.Status.CANCELLED)
    bulk_actions.stop_play(tournament)
    bulk_actions.at_tables(tournament, Kind.CLOSE)
    bulk_actions.at_entries(tournament, Kind.REFUND)
    notices.cancelled(tournament, tournament.waiting_list.all())
    tournament.waiting_list.all().delete()


def _end(tournament: Tournament, status: Tournament.Status) -> None:
    set_status(tournament, status)
    tournament.ended_at = timezone.now()
    tournament.is_short_of_players = tournament.is_previewing = False
    tournament.paused_at = None
    tournament.due_at = tournament.next_round_at = tournament.drawing_until = None
