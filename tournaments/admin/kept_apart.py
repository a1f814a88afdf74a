"""The admin for pairs of players who should not share a table."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ServiceAdmin
from accounts.visitors import MemberRequest
from tournaments.admin.forms import KeptApartForm
from tournaments.control_room import on_behalf
from tournaments.models import KeptApart


@admin.register(KeptApart)
class KeptApartAdmin(ServiceAdmin[KeptApart]):
    form = KeptApartForm
    list_display = ["pair", "where"]
    list_select_related = ["one", "other", "tournament"]

    @admin.display(description=_("players"), ordering="one__name")
    def pair(self, pair: KeptApart) -> str:
        return str(pair)

    @admin.display(description=_("tournament"), ordering="tournament__starts_at")
    def where(self, pair: KeptApart) -> str:
        return str(pair.tournament or gettext("Every tournament"))

    def save_model(self, request: Any, obj: KeptApart, form: Any, change: bool) -> None:
        if form.has_changed() or not change:
            on_behalf.keep_apart(obj, by=request.user)

    def response_add(
        self, request: HttpRequest, obj: KeptApart, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: KeptApart) -> HttpResponse:
        text = gettext("Kept apart from the next round to be seated: %(pair)s.")
        self.message_user(request, text % {"pair": obj})
        return _back_from(obj)

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.release_page)
        return [path("<int:pk>/release/", page, name="pair_release"), *super().get_urls()]

    def release_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        pair = get_object_or_404(KeptApart, pk=pk)

        def release(_data: dict[str, Any]) -> HttpResponse:
            on_behalf.reunite(pair, by=request.user)
            self.message_user(request, gettext("They may share a table again."))
            return _back_from(pair)

        return self.confirm_action(
            request, pair, title=gettext("Stop keeping them apart"), do=release
        )


def _back_from(pair: KeptApart) -> HttpResponse:
    if pair.tournament_id:
        return redirect("admin:tournaments_tournament_change", pair.tournament_id)
    return redirect("admin:tournaments_keptapart_changelist")
