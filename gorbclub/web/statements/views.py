"""A member's statement: every chip that came into or left their wallet."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import MemberRequest
from banks.pagination import TransferSelection
from gorbclub.web.statements.lines import StatementLine
from gorbclub.web.statements.pagination import page_of

PER_PAGE = 50


def statement_context(wallet: int, request: HttpRequest) -> dict[str, Any]:
    page = page_of(TransferSelection(accounts=[wallet]), request, PER_PAGE)
    return {
        "page": page,
        "lines": [StatementLine.of(transfer, wallet) for transfer in page.transfers],
    }


@login_required
def statement(request: MemberRequest) -> HttpResponse:
    context = statement_context(request.user.player.wallet_id, request)
    return render(request, "banks/statement.html", context)
