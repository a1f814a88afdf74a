"""A member's statement: every chip that came into or left their wallet."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import MemberRequest
from banks import ledger
from banks.models import Posting, Transfer
from gorbclub.owners import place_of, with_owners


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


def latest_lines(wallet: int, count: int) -> list[StatementLine]:
    return [StatementLine.of(transfer, wallet) for transfer in transfers(wallet)[:count]]


def statement_page(wallet: int, request: HttpRequest) -> dict[str, Any]:
    page = Paginator(transfers(wallet), 50).get_page(request.GET.get("page"))
    return {"page": page, "lines": [StatementLine.of(transfer, wallet) for transfer in page]}


@login_required
def statement(request: MemberRequest) -> HttpResponse:
    context = statement_page(request.user.player.wallet_id, request)
    return render(request, "site/statement.html", context)


def transfers(wallet: int) -> QuerySet[Transfer]:
    return with_owners(ledger.transfers_of(wallet)).select_related("posting__audit_entry")
