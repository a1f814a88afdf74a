"""Opening tables, and putting players in their chairs."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from banks import ledger
from banks.models import Account, Currency, Reason
from games import calls, chance, commitments
from games.clocks import MILLISECOND, wait_for_first_deal
from games.models import Seat, Table
from realtime import prepared


def open_table(table: Table, players: Sequence[Player], stack: int) -> Table:
    calls.announce_seats(open_tables([(table, players)], stack))
    return table


@transaction.atomic
def open_tables(seatings: Sequence[tuple[Table, Sequence[Player]]], stack: int) -> list[Seat]:
    """Save the tables, which carry their policy, and seat the players with equal, fresh stacks.

    It takes a fixed number of statements, so that a large round holds the database briefly.
    The caller announces the seats.
    """
    banks = ledger.open_accounts(Account.Kind.BANK, Currency.PLAY, len(seatings))
    chairs = sum(len(players) for _, players in seatings)
    stacks = iter(ledger.open_accounts(Account.Kind.STACK, Currency.PLAY, chairs))
    seats = []
    for (table, players), bank in zip(seatings, banks, strict=True):
        table.chairs = len(players)
        own = [_seat(table, chair, player, next(stacks)) for chair, player in enumerate(players)]
        _prepare(table, bank)
        table.due_at = timezone.now() + wait_for_first_deal(table, own) * MILLISECOND
        seats += own
    tables = [table for table, _ in seatings]
    commitments.commit(*tables)
    _insert(tables, told_apart_by="bank_id")
    for seat in seats:
        seat.table = seat.table  # which now has an id
    _insert(seats, told_apart_by="stack_id")
    mint = ledger.mint(Currency.PLAY)
    lines = [ledger.Line(mint, seat.stack_id, stack) for seat in seats]
    ledger.post(f"table:{tables[0].pk}:stacks", Reason.STACKS, lines)
    return seats


def set_up(table: Table, bank: Account) -> None:
    _prepare(table, bank)
    commitments.commit(table)
    table.save()


def add_seat(table: Table, chair: int, player: Player) -> Seat:
    seat = _seat(table, chair, player, ledger.open_account(Account.Kind.STACK, table.bank.currency))
    seat.save()
    calls.announce_seats([seat])
    return seat


def _insert(rows: Sequence[Any], told_apart_by: str) -> None:
    """As `bulk_create` does, in a fifth of the time."""
    prepared.insert_all(rows)
    by_key = {getattr(row, told_apart_by): row for row in rows}
    stored = type(rows[0]).objects.filter(**{f"{told_apart_by}__in": by_key})
    for key, pk in stored.values_list(told_apart_by, "pk"):
        row = by_key[key]
        row.pk, row._state.adding, row._state.db = pk, False, stored.db


def _prepare(table: Table, bank: Account) -> None:
    table.bank = bank
    # Tables in step need the same dealer. Their chairs were drawn by lot, which comes to the same.
    table.first_dealer = 0 if table.keeps_in_step else chance.source().randrange(table.chairs)


def _seat(table: Table, chair: int, player: Player, stack: Account) -> Seat:
    time_bank_ms = table.time_bank_seconds * 1000
    return Seat(table=table, chair=chair, player=player, stack=stack, time_bank_ms=time_bank_ms)
