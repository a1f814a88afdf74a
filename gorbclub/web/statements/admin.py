"""The ledger in the admin."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from accounts import bot_names
from accounts.models import Player
from accounts.names import name_key
from banks.models import Account, Transfer
from banks.pagination import TransferSelection
from core.admin import ReadOnlyAdmin
from games.models import Table
from gorbclub.web.statements import pagination
from gorbclub.web.statements.owners import owner_of, table_label
from gorbclub.web.statements.views import statement_context
from tournaments.audit import table_name


class TransferChangeList(ChangeList):
    """Pages by cursor. Django's own would count the whole ledger, and skip rows to reach a page."""

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        for name in pagination.PARAMETERS:  # so that a new filter or search starts from the top
            self.params.pop(name, None)
            self.filter_params.pop(name, None)
        return super().get_filters_params(params)

    def get_results(self, request: HttpRequest) -> None:
        self.selection = _selection(self.root_queryset, request, self.query)
        self.page = pagination.page_of(self.selection, request, self.list_per_page)
        self.result_list = self.page.transfers
        owners = (owner_of(end) for t in self.result_list for end in (t.source, t.destination))
        tables = [owner for owner in owners if isinstance(owner, Table)]
        prefetch_related_objects(tables, "match__round__tournament")
        self.result_count = len(self.result_list)
        self.full_result_count = None
        self.can_show_all = self.multi_page = self.show_admin_actions = False


def _selection(transfers: QuerySet[Transfer], request: HttpRequest, name: str) -> TransferSelection:
    if currency := request.GET.get("source__currency__exact"):
        transfers = transfers.filter(source__currency=currency)
    players = Player.objects.filter(Q(key__contains=name_key(name)) | bot_names.matching(name))
    records = Player.objects.filter(Q(pk__in=players) | Q(merged_into__in=players))
    wallets = records.values("wallet") if name else None
    return TransferSelection(
        transfers, wallets, reason=request.GET.get("posting__reason__exact", "")
    )


class TransferAdmin(ReadOnlyAdmin[Transfer]):
    list_display = ["reason", "amount", "payer", "payee", "time"]
    fields = ["time", "reason", "payer", "payee", "amount", "posting"]
    list_filter = ["source__currency", "posting__reason"]
    search_fields = ["posting__key"]
    search_help_text = _("A player’s name")
    list_per_page = 50
    sortable_by = ()
    show_facets = admin.ShowFacets.NEVER

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return TransferChangeList

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.statement)
        return [path("statement/<int:pk>/", page, name="player_statement"), *super().get_urls()]

    def statement(self, request: HttpRequest, pk: int) -> HttpResponse:
        player = get_object_or_404(Player, pk=pk).current
        page = statement_context(player, request) | {
            "title": _("Statement"),
            "player": player,
        }
        return render(request, "admin/statement.html", self.admin_site.each_context(request) | page)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        # In duplicate, a payout would tell an organizer at another table which chair wins the deal.
        in_step = Table.objects.filter(keeps_in_step=True, closed_at=None).values("bank")
        hidden = Q(source__in=in_step) | Q(destination__in=in_step)
        return super().get_queryset(request).exclude(hidden)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Transfer], search_term: str
    ) -> tuple[QuerySet[Transfer], bool]:
        return queryset, False  # `TransferChangeList` does the search

    @admin.display(description=_("time"))
    def time(self, transfer: Transfer) -> object:
        return transfer.posting.created_at

    @admin.display(description=_("reason"))
    def reason(self, transfer: Transfer) -> str:
        return transfer.posting.get_reason_display()

    @admin.display(description=_("from"))
    def payer(self, transfer: Transfer) -> str:
        return _account_label(transfer.source)

    @admin.display(description=_("to"))
    def payee(self, transfer: Transfer) -> str:
        return _account_label(transfer.destination)


def _account_label(account: Account) -> str:
    owner = owner_of(account)
    name = _table_title(owner) if isinstance(owner, Table) else owner
    return f"{account.get_kind_display()}: {name}" if name else account.get_kind_display()


def _table_title(table: Table) -> str:
    if match := getattr(table, "match", None):
        return f"{match.round.tournament.name} · {table_name(match)}"
    return table_label(table.pk)
