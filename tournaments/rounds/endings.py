"""The two ways that a tournament ends. Either leaves its pool empty."""

from typing import NamedTuple

from django.utils import timezone

from banks import ledger
from banks.ledger import Line
from banks.models import Reason
from games.closing import call_off
from games.models import Table
from realtime import prepared
from tournaments import notices, snapshot
from tournaments.changes import set_status
from tournaments.entries import refund
from tournaments.models import Tournament
from tournaments.prizes import prizes_due
from tournaments.ratings.keeping import Foreseen, foresee, rate
from tournaments.standings import Standing, standings_in


class FinalResults(NamedTuple):
    version: int
    rows: list[Standing]
    ratings: Foreseen | None


def final_results(tournament: Tournament) -> FinalResults:
    """The long part of a finish, which needs no lock."""
    taken = snapshot.take(tournament)
    return FinalResults(tournament.version, standings_in(taken), foresee(taken))


def finish(tournament: Tournament, reckoning: FinalResults) -> None:
    """Only those who were present for a round can win. If nobody was, buy-ins go back."""
    if reckoning.version != tournament.version:
        reckoning = final_results(tournament)
    rows = reckoning.rows
    winners = [row.entry for row in rows if row.took_part]
    if not (winners and any(row.was_present for row in rows)):
        call_off_and_refund(tournament)
        return
    key, pool, mint = f"tournament:{tournament.pk}", tournament.pool_id, ledger.mint()
    ledger.lock([mint, *(row.entry.player.wallet_id for row in rows)])
    for row in rows:
        row.entry.place, row.entry.took_part = row.place, row.took_part
        if not row.scores:  # never given a seat, even if since removed or disqualified
            refund(tournament, row.entry)
            row.entry.paid = 0
    ledger.post(f"{key}:added", Reason.GRANT, [Line(mint, pool, tournament.added_prize)])
    prizes = prizes_due(tournament, rows)
    for entry in winners:
        entry.prize = prizes.get(entry.pk, 0)
    lines = [Line(pool, entry.player.wallet_id, entry.prize) for entry in winners]
    ledger.post(f"{key}:prizes", Reason.PRIZE, lines)
    prepared.update([row.entry for row in rows], "place", "took_part", "paid", "prize")
    _end(tournament, Tournament.Status.FINISHED)
    if tournament.is_backdated:  # ratings and lists of results go by the end
        played_until = tournament.starts_at + tournament.estimated_length(len(rows))
        tournament.ended_at = min(played_until, timezone.now())
    rate(tournament, reckoning.ratings)
    notices.finished(tournament, winners)


def call_off_and_refund(tournament: Tournament) -> None:
    playing = Table.objects.filter(match__round__tournament=tournament, closed_at=None)
    # All are locked before any closes, since closing one locks an account that the others need.
    for table in list(playing.select_for_update(no_key=True, of=["self"]).order_by("pk")):
        call_off(table.pk)
    for entry in tournament.entries.select_related("player").order_by("player__wallet"):
        refund(tournament, entry)
    notices.cancelled(tournament)
    tournament.waiting_list.all().delete()
    _end(tournament, Tournament.Status.CANCELLED)


def _end(tournament: Tournament, status: Tournament.Status) -> None:
    set_status(tournament, status)
    tournament.ended_at = timezone.now()
    tournament.is_short_of_players = tournament.is_previewing = False
    tournament.paused_at = None
    tournament.due_at = tournament.next_round_at = tournament.drawing_until = None
