"""Opening a table, and putting players in its chairs."""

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
def open_table(
    table: Table, players: Sequence[Player], stack: int, first_deal_ms: int | None = None
) -> Table:
    """Save `table`, which carries the policy, and seat the players with equal, fresh stacks."""
    table.chairs = len(players)
    wait_ms = table.hand_pause_ms if first_deal_ms is None else first_deal_ms
    table.due_at = timezone.now() + wait_ms * MILLISECOND
    set_up(table, ledger.open_account(Account.Kind.BANK, Currency.PLAY))
    seats = [add_seat(table, chair, player) for chair, player in enumerate(players)]
    mint = ledger.mint(Currency.PLAY)
    stacks = [ledger.Line(mint, seat.stack_id, stack) for seat in seats]
    ledger.post(f"table:{table.pk}:stacks", Reason.STACKS, stacks)
    return table


def set_up(table: Table, bank: Account) -> None:
    table.bank, table.first_dealer = bank, secrets.randbelow(table.chairs)
    table.save()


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
