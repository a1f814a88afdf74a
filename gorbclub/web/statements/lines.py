"""A transfer as a line of one wallet's statement."""

from dataclasses import dataclass

from django.db.models import Model

from banks.models import Posting, Transfer
from banks.pagination import Cursor, TransferSelection
from gorbclub.web.statements.owners import place_of
from gorbclub.web.statements.pagination import load_transfers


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


def latest_lines(wallet: int, count: int) -> list[StatementLine]:
    latest = load_transfers(TransferSelection(accounts=[wallet]).ids(Cursor(), count))
    return [StatementLine.of(transfer, wallet) for transfer in latest]
