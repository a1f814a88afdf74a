"""Opening tables, and putting players in their chairs."""

from collections.abc import Sequence
from typing import Any, cast

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from banks import ledger
from banks.models import Account, Currency, Reason
from core.db import bulk
from games import chance, current_seats
from games.engine.clocks import MILLISECOND, wait_for_first_deal
from games.engine.live import LiveTable
from games.fairness import commitments
from games.models import Seat, Table


def open_table(table: Table, players: Sequence[Player], stack: int) -> Table:
    """Open one table as `open_tables` does, and tell its players' pages."""
    current_seats.push_taken(open_tables([(table, players)], stack))
    return table


@transaction.atomic
def open_tables(seatings: Sequence[tuple[Table, Sequence[Player]]], stack: int) -> list[Seat]:
    """Save the tables, which carry their settings, and seat the players with equal, new stacks.

    This takes a fixed number of statements, so that a large round holds the database briefly. The
    caller passes the seats to `current_seats.push_taken`.
    """
    banks = ledger.open_accounts(Account.Kind.BANK, Currency.TABLE, len(seatings))
    mints = ledger.open_accounts(Account.Kind.MINT, Currency.TABLE, len(seatings))
    chairs = sum(len(players) for _, players in seatings)
    stacks = iter(ledger.open_accounts(Account.Kind.STACK, Currency.TABLE, chairs))
    seats = []
    for (table, players), bank, mint in zip(seatings, banks, mints, strict=True):
        table.chairs, table.mint_id = len(players), mint.pk
        own = [_seat(table, chair, player, next(stacks)) for chair, player in enumerate(players)]
        _prepare(table, bank)
        table.due_at = timezone.now() + wait_for_first_deal(table, own) * MILLISECOND
        seats += own
    tables = [table for table, _ in seatings]
    commitments.commit(*tables)
    bulk.insert(tables)
    for seat in seats:
        seat.table = seat.table  # sets `table_id`, now that the table has one
    bulk.insert(seats)
    lines = [ledger.Line(cast(int, seat.table.mint_id), seat.stack_id, stack) for seat in seats]
    ledger.post(f"table:{tables[0].pk}:stacks", Reason.STACKS, lines)
    return seats


def open_empty(table: Table, bank: Account) -> None:
    """Save a table that has no seats yet."""
    _prepare(table, bank)
    commitments.commit(table)
    table.save()


def add_seat(live: LiveTable, chair: int, player: Player, **fields: Any) -> Seat:
    """Seat a player at a live table, with an empty stack."""
    stack = ledger.open_account(Account.Kind.STACK, live.table.bank.currency)
    seat = _seat(live.table, chair, player, stack, **fields)
    seat.save()
    live.unsaved.track(seat)
    live.changed = True
    live.seats = sorted([*live.seats, seat], key=lambda each: each.chair)
    live.balances[stack.pk] = 0
    current_seats.push_taken([seat])
    return seat


def _prepare(table: Table, bank: Account) -> None:
    table.bank_id = bank.pk
    # Tables in step need the same dealer. That is still fair, as their chairs were drawn by lot.
    table.first_dealer = 0 if table.keeps_in_step else chance.source().randrange(table.chairs)


def _seat(table: Table, chair: int, player: Player, stack: Account, **fields: Any) -> Seat:
    fields["time_bank_ms"] = table.time_bank_seconds * 1000
    return Seat(table=table, chair=chair, player=player, stack_id=stack.pk, **fields)
