"""A member's statement: every chip that came into or left their wallet."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import MemberRequest
from banks.models import Posting, Transfer
from banks.pagination import Cursor, TransferSelection
from gorbclub.web.statements.owners import place_of
from gorbclub.web.statements.pagination import load_transfers, page_of

PER_PAGE = 50


@dataclass(frozen=True)
class StatementLine:
    posting: Posting
    change: int
    balance: int
    about: Model | None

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


def statement_page(wallet: int, request: HttpRequest) -> dict[str, Any]:
    page = page_of(TransferSelection(accounts=[wallet]), request, PER_PAGE)
    return {
        "page": page,
        "lines": [StatementLine.of(transfer, wallet) for transfer in page.transfers],
    }


@login_required
def statement(request: MemberRequest) -> HttpResponse:
    context = statement_page(request.user.player.wallet_id, request)
    return render(request, "banks/statement.html", context)
