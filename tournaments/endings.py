"""The two ways that a tournament ends. Either leaves its pool empty."""

from django.utils import timezone

from banks import ledger
from banks.ledger import Line
from banks.models import Reason
from games.closing import call_off
from tournaments.entries import refund
from tournaments.formats.prizes import split_prizes
from tournaments.models import Entry, Match, Tournament
from tournaments.standings import standings


def pay_prizes(tournament: Tournament) -> None:
    """Only those who were present for a round can win. If nobody was, buy-ins go back."""
    rows = [row for row in standings(tournament) if row.took_part]
    if not rows:
        call_off_and_refund(tournament)
        return
    key, pool = f"tournament:{tournament.pk}", tournament.pool_id
    ledger.post(f"{key}:added", Reason.GRANT, [Line(ledger.mint(), pool, tournament.added_prize)])
    prizes = split_prizes(ledger.balance(pool), tournament.shares, [row.place for row in rows])
    entries = [row.entry for row in rows]
    for entry, prize in zip(entries, prizes, strict=True):
        entry.prize = prize
    lines = [Line(pool, entry.player.wallet_id, entry.prize) for entry in entries]
    ledger.post(f"{key}:prizes", Reason.PRIZE, lines)
    Entry.objects.bulk_update([entry for entry in entries if entry.prize], ["prize"])
    _end(tournament, Tournament.Status.FINISHED)


def call_off_and_refund(tournament: Tournament) -> None:
    playing = Match.objects.filter(round__tournament=tournament, finished_at=None)
    for table_id in playing.exclude(table=None).order_by("table").values_list("table", flat=True):
        call_off(table_id)
    for entry in tournament.entries.select_related("player").order_by("player__wallet"):
        refund(tournament, entry)
    _end(tournament, Tournament.Status.CANCELLED)


def _end(tournament: Tournament, status: Tournament.Status) -> None:
    tournament.status, tournament.ended_at = status, timezone.now()
    tournament.due_at = tournament.next_round_at = None
