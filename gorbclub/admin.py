"""The ledger in the admin. It is here because the names beside its accounts come from every app."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import name_key
from banks.admin import ReadOnlyAdmin
from banks.models import Account, Transfer
from games.models import Table
from gorbclub.owners import owner_of, with_owners
from gorbclub.statement import statement_page


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin[Transfer]):
    list_display = ["reason", "amount", "payer", "payee", "time"]
    fields = ["time", "reason", "payer", "payee", "amount", "posting"]
    list_filter = ["source__currency", "posting__reason"]
    search_fields = ["posting__key"]
    search_help_text = _("Enter a player's name to see their wallet.")

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.statement)
        return [path("statement/<int:pk>/", page, name="player_statement"), *super().get_urls()]

    def statement(self, request: HttpRequest, pk: int) -> HttpResponse:
        player = get_object_or_404(Player, pk=pk)
        page = statement_page(player.wallet_id, request) | {
            "title": _("Statement"),
            "player": player,
        }
        return render(request, "admin/statement.html", self.admin_site.each_context(request) | page)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        # A payout would tell an organizer at another table which chair wins the same deal.
        in_step = Table.objects.filter(keeps_in_step=True, closed_at=None).values("bank")
        hidden = Q(source__in=in_step) | Q(destination__in=in_step)
        return with_owners(super().get_queryset(request).exclude(hidden))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Transfer], search_term: str
    ) -> tuple[QuerySet[Transfer], bool]:
        if not search_term:
            return queryset, False
        players = Player.objects.filter(key__contains=name_key(search_term))
        wallets = players.values("wallet")
        return queryset.filter(Q(source__in=wallets) | Q(destination__in=wallets)), False

    @admin.display(description=_("time"))
    def time(self, transfer: Transfer) -> object:
        return transfer.posting.created_at

    @admin.display(description=_("reason"))
    def reason(self, transfer: Transfer) -> str:
        return transfer.posting.get_reason_display()

    @admin.display(description=_("from"))
    def payer(self, transfer: Transfer) -> str:
        return _described(transfer.source)

    @admin.display(description=_("to"))
    def payee(self, transfer: Transfer) -> str:
        return _described(transfer.destination)


def _described(account: Account) -> str:
    owner = owner_of(account)
    return f"{account.get_kind_display()}: {owner}" if owner else account.get_kind_display()
