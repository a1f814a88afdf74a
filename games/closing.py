"""Closing a table: places first, then the split of a carried bank, then the stacks go back."""

from django.db import transaction

from banks import ledger
from banks.ledger import Line
from banks.models import Currency, Reason
from games import calls, chips
from games.changes import changing
from games.live import LiveTable
from games.models import Seat, Table
from games.rules.table import Finish, closing_split, is_absent, places
from games.signals import table_closed


def close(live: LiveTable) -> None:
    table, seats = live.table, live.seated
    finishes = [
        Finish(live.stack_of(seat), seat.tricks, is_absent(seat.decisions, seat.decisions_missed))
        for seat in seats
    ]
    for seat, finish, place in zip(seats, finishes, places(finishes), strict=True):
        seat.final_stack, seat.place, seat.left_at = finish.stack, place, live.now
        calls.announce(seat.player)
    Seat.objects.bulk_update(seats, ["final_stack", "place", "left_at"])

    split_bank(live)
    mint = ledger.mint(Currency.PLAY)
    returned = [Line(seat.stack_id, mint, live.stack_of(seat)) for seat in seats]
    chips.post(live, f"table:{table.pk}:cash_out", Reason.CASH_OUT, returned)

    table.closed_at, table.due_at, table.turn_started_at = live.now, None, None
    live.changed = True
    transaction.on_commit(lambda: table_closed.send(Table, table_id=table.pk), robust=True)


def split_bank(live: LiveTable) -> None:
    if live.hand and live.bank:
        seats = live.dealt_in
        shares = closing_split(live.bank, len(seats), live.hand.dealer)
        lines = [
            Line(live.table.bank_id, seat.stack_id, share)
            for seat, share in zip(seats, shares, strict=True)
        ]
        chips.post(live, chips.key_for_hand(live.hand, Reason.SPLIT), Reason.SPLIT, lines)


def call_off(table_id: int) -> None:
    """Close a table at once. A hand in play stays unfinished, and its cards stay hidden."""
    with changing(table_id) as live:
        if not live.table.closed_at:
            close(live)
