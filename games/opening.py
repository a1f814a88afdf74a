"""Opening a table for players who are already chosen."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from banks import ledger
from banks.models import Account, Currency, Reason
from games import calls
from games.clocks import MILLISECOND
from games.models import Seat, Table


@transaction.atomic
def open_table(table: Table, players: Sequence[Player], stack: int) -> Table:
    """Save `table`, which carries the policy, and seat the players with equal, fresh stacks."""
    table.chairs = len(players)
    table.first_dealer = secrets.randbelow(table.chairs)
    table.bank = ledger.open_account(Account.Kind.BANK, Currency.PLAY)
    table.due_at = timezone.now() + table.hand_pause_ms * MILLISECOND
    table.save()
    seats = [add_seat(table, chair, player) for chair, player in enumerate(players)]
    mint = ledger.mint(Currency.PLAY)
    stacks = [ledger.Line(mint, seat.stack_id, stack) for seat in seats]
    ledger.post(f"table:{table.pk}:stacks", Reason.STACKS, stacks)
    return table


def add_seat(table: Table, chair: int, player: Player) -> Seat:
    seat = Seat.objects.create(
        table=table,
        chair=chair,
        player=player,
        stack=ledger.open_account(Account.Kind.STACK, table.bank.currency),
        time_bank_ms=table.time_bank_seconds * 1000,
    )
    calls.announce(player)
    return seat
