from datetime import timedelta
from typing import Any, cast

from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ServiceAdmin
from accounts.models import Member, Player
from accounts.visitors import MemberRequest
from accounts.zones import club_today
from tournaments.admin.fields import TypedDecimalField
from tournaments.admin.forms import DatePicker
from tournaments.models import Season
from tournaments.seasons import leaderboards, services


@admin.register(Season)
class SeasonAdmin(ServiceAdmin[Season]):
    list_display = ["name", "state", "first_day", "last_day"]
    fields = [*services.SETTINGS]
    view_on_site = False
    formfield_overrides = {
        models.DateField: {"widget": DatePicker},
        models.DecimalField: {"form_class": TypedDecimalField},
    }

    @admin.display(description=_("status"))
    def state(self, season: Season) -> str:
        return gettext("Season closed") if season.closed_at else gettext("Season open")

    def has_change_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return obj is None or not obj.closed_at

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A new season follows on from the latest, and is scored in the same way."""
        given = super().get_changeform_initial_data(request)  # past results offer a year
        if latest := Season.objects.first():
            scoring = {name: getattr(latest, name) for name in services.SCORING}
            return {"first_day": latest.last_day + timedelta(days=1), **scoring, **given}
        return {"first_day": club_today(), **given}

    def lock(self, obj: Season) -> None:
        services.lock_calendar()

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: bool) -> None:
        if form.has_changed():
            services.save(obj, by=cast(Member, request.user))

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/close/", guard(self.close_page), name="season_close"),
            path("<int:pk>/remove/", guard(self.delete_page), name="season_delete"),
            *super().get_urls(),
        ]

    def close_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        season = get_object_or_404(Season, pk=pk)

        def close(_data: dict[str, Any]) -> str:
            services.close(pk, by=request.user)
            return gettext("The season is closed, and its leaderboard is final.")

        text = gettext("Its leaderboard is kept as it is now. This cannot be undone.")
        leaders = [row.player for row in leaderboards.leaderboard_of(season) if row.place == 1]
        if names := ", ".join(each.name for each in Player.objects.filter(pk__in=leaders)):
            text = gettext("First place: %(names)s.") % {"names": names} + " " + text
        if season.last_day > club_today():
            text += " " + gettext("It has days left to run, so today becomes its last day.")
        return self.confirm_action(
            request, season, title=gettext("Close the season"), text=text, do=close
        )

    def delete_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        def delete(_data: dict[str, Any]) -> HttpResponse:
            services.delete(pk, by=request.user)
            self.message_user(request, gettext("This season has been deleted."))
            return redirect("admin:tournaments_season_changelist")

        return self.confirm_action(
            request,
            get_object_or_404(Season, pk=pk),
            title=gettext("Delete the season"),
            text=gettext(
                "Its leaderboard is deleted. Tournaments, their results and ratings stay."
            ),
            do=delete,
        )
