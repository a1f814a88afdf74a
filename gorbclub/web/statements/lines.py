"""A transfer as a line of a player's statement."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Model

from banks import ledger
from banks.models import Posting, Transfer
from banks.pagination import TransferSelection
from gorbclub.web.statements.owners import place_of


@dataclass(frozen=True)
class StatementLine:
    posting: Posting
    change: int
    balance: int
    about: Model | None
    """The tournament or table that the chips went to or came from."""

    @classmethod
    def of(cls, transfer: Transfer, wallet: int) -> "StatementLine":
        if transfer.source_id == wallet:
            change, balance, other = -transfer.amount, transfer.source_balance, transfer.destination
        else:
            change, balance, other = transfer.amount, transfer.destination_balance, transfer.source
        return cls(transfer.posting, change, balance, place_of(other))

    @property
    def note(self) -> str:
        """An organizer's reason for giving or taking chips."""
        audit = getattr(self.posting, "audit_entry", None)
        return audit.reason if audit else ""


def selection_of(wallets: list[int]) -> TransferSelection:
    """The transfers of a player with these `Player.wallets`."""
    return TransferSelection(ledger.without_internal(wallets), wallets)


def lines_of(transfers: Sequence[Transfer], wallets: Sequence[int]) -> list[StatementLine]:
    """After a merge, a line's balance is what the player's wallets then held together."""
    lines = [
        StatementLine.of(each, each.source_id if each.source_id in wallets else each.destination_id)
        for each in transfers
    ]
    if len(wallets) == 1 or not lines:
        return lines
    first, last = min(each.pk for each in transfers), max(each.pk for each in transfers)
    held, balances = sum(ledger.balance_after(wallet, last) for wallet in wallets), {}
    between = ledger.transfers_of(*wallets).filter(pk__range=(first, last))
    for pk, source, amount in between.values_list("pk", "source", "amount"):
        balances[pk] = held
        held += amount if source in wallets else -amount
    pairs = zip(lines, transfers, strict=True)
    return [replace(line, balance=balances[transfer.pk]) for line, transfer in pairs]
