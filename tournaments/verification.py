"""Recomputes what each entry paid and won, and checks results against their tables."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F

from banks import ledger
from banks.models import Reason
from tournaments.formats.prizes import split_prizes
from tournaments.models import Placing, Tournament
from tournaments.standings import standings


def problems() -> Iterator[str]:
    for tournament in Tournament.objects.select_related("pool").iterator():
        yield from (f"tournament {tournament.pk}: {fault}" for fault in _faults(tournament))
    played = Placing.objects.filter(place__isnull=False, match__table__isnull=False)
    agreeing = played.filter(
        match__table__seats__chair=F("chair"),
        match__table__seats__place=F("place"),
        match__table__seats__final_stack=F("stack"),
    )
    for placing in played.exclude(pk__in=agreeing):
        yield f"the result of {placing} differs from its table's"


def _faults(tournament: Tournament) -> Iterator[str]:
    rows, pool = standings(tournament), tournament.pool_id
    paid: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for transfer in ledger.transfers_of(pool).select_related("posting"):
        match transfer.posting.reason:
            case Reason.BUY_IN:
                paid[transfer.source_id] += transfer.amount
            case Reason.REFUND:
                paid[transfer.destination_id] -= transfer.amount
            case Reason.PRIZE:
                won[transfer.destination_id] += transfer.amount

    kept = tournament.status != Tournament.Status.CANCELLED
    if paid != Counter({row.entry.player.wallet_id: row.entry.paid * kept for row in rows}):
        yield "its buy-ins and refunds differ from its entries"
    if tournament.pool.balance != (0 if tournament.ended_at else paid.total()):
        yield f"its pool should not hold {tournament.pool.balance}"

    due: Counter[int] = Counter()
    winners = [row for row in rows if row.took_part]
    if tournament.status == Tournament.Status.FINISHED:
        total, places = paid.total() + tournament.added_prize, [row.place for row in winners]
        for row, prize in zip(winners, split_prizes(total, tournament.shares, places), strict=True):
            due[row.entry.player.wallet_id] = prize
        if any(row.entry.place != row.place for row in rows):
            yield "its final places differ from its standings"
    if not due == won == Counter({row.entry.player.wallet_id: row.entry.prize for row in rows}):
        yield "its prizes differ from its standings"
