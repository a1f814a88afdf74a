"""The admin for recurring tournaments."""

from typing import Any, cast

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.visitors import MemberRequest
from tournaments.admin.forms import SeriesForm
from tournaments.admin.settings_admin import SettingsAdmin
from tournaments.models import Series
from tournaments.schedule import recurring


@admin.register(Series)
class SeriesAdmin(SettingsAdmin[Series]):
    form = SeriesForm
    list_display = ["name", "repeat", "next_start"]
    ordering = ["is_stopped", "name"]

    @admin.display(description=_("next"))
    def next_start(self, series: Series) -> Any:
        return series.next_start() or gettext("No more")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # "Repeat" on a tournament's form makes one

    def has_change_permission(self, request: HttpRequest, obj: Series | None = None) -> bool:
        return not (obj and obj.is_stopped)

    def timing(self, obj: Series | None) -> list[str]:
        return ["local_time", "repeat", "first_date", "last_date"]

    def is_settled(self, obj: Series) -> bool:
        return obj.is_stopped

    def save_model(self, request: HttpRequest, obj: Series, form: Any, change: bool) -> None:
        changes = self.changes_in(form)
        _report(request, recurring.amend(obj.pk, changes, by=cast(Member, request.user)))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["events"] = recurring.upcoming_tournaments(context["original"]).order_by(
            "starts_at"
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.stop_page)
        return [path("<int:pk>/stop/", page, name="series_stop"), *super().get_urls()]

    def stop_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        def stop(_data: dict[str, Any]) -> str:
            _report(request, recurring.stop(pk, by=request.user))
            return gettext("This series has been stopped.")

        return self.confirm_action(
            request,
            get_object_or_404(Series, pk=pk),
            title=gettext("Stop the series"),
            text=gettext("No more are scheduled, and those that nobody has joined are cancelled."),
            do=stop,
        )


def _report(request: HttpRequest, unchanged: list[recurring.Unchanged]) -> None:
    for tournament, reason in unchanged:
        messages.warning(request, f"{tournament}. {reason}")
