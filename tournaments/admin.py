from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin_pages import ServiceAdmin
from accounts.visitors import MemberRequest
from tournaments import directing, overview, scheduling
from tournaments.forms import BotsForm, CancelForm, RemovalForm, RulingForm, TournamentForm
from tournaments.models import Entry, Tournament


@admin.register(Tournament)
class TournamentAdmin(ServiceAdmin[Tournament]):
    form = TournamentForm
    list_display = ["name", "status", "starts_at", "players", "buy_in"]
    list_filter = ["status"]
    ordering = ["-starts_at"]
    fieldsets = [
        (None, {"fields": ["name", "description", "starts_at", "start_by_hand", "min_players"]}),
        (_("Buy-in and prizes"), {"fields": ["buy_in", "added_prize", "prize_shares"]}),
        (
            _("Rounds"),
            {
                "fields": [
                    "format",
                    "round_count",
                    "table_size",
                    "rotations",
                    "ante",
                    "stack",
                    "break_seconds",
                ]
            },
        ),
        (_("Clocks and pauses"), {"classes": ["collapse"], "fields": list(Tournament().pace())}),
    ]
    formfield_overrides = {
        # The browser's own picker: far easier on a phone than the admin's two boxes.
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        },
        models.TextField: {"widget": forms.Textarea({"rows": 3, "class": "vLargeTextField"})},
    }

    @admin.display(description=_("players"), ordering="players")
    def players(self, tournament: Any) -> int:
        return int(tournament.players)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return overview.listed().order_by(*self.ordering)

    def get_readonly_fields(self, request: HttpRequest, obj: Tournament | None = None) -> list[str]:
        return sorted(scheduling.fixed_settings(obj)) if obj else []

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        if change:
            scheduling.amend(obj.pk, {name: form.cleaned_data[name] for name in form.changed_data})
        else:
            scheduling.schedule(obj)

    def response_post_save_add(self, request: HttpRequest, obj: Tournament) -> Any:
        return redirect("admin:tournaments_tournament_change", obj.pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if shown := context["original"]:
            # Read again: a form with errors has written its values into `original`.
            context |= overview.overview(Tournament.objects.get(pk=shown.pk))
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/start/", guard(self.start_page), name="tournament_start"),
            path("<int:pk>/cancel/", guard(self.cancel_page), name="tournament_cancel"),
            path("<int:pk>/bots/", guard(self.bots_page), name="tournament_bots"),
            path("entries/<int:pk>/ruling/", guard(self.ruling_page), name="entry_ruling"),
            path("entries/<int:pk>/remove/", guard(self.removal_page), name="entry_remove"),
            *super().get_urls(),
        ]

    def start_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        def start(_data: dict[str, Any]) -> str:
            directing.start(pk, by=request.user)
            return gettext("The first round is seated.")

        return self.deed_page(
            request,
            get_object_or_404(Tournament, pk=pk),
            title=gettext("Start now"),
            text=gettext("Entries close, and everybody is taken to their table."),
            do=start,
        )

    def cancel_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        def cancel(data: dict[str, Any]) -> str:
            directing.cancel(pk, data["reason"], by=request.user)
            return gettext("The tournament is cancelled, and every buy-in is refunded.")

        return self.deed_page(
            request,
            get_object_or_404(Tournament, pk=pk),
            title=gettext("Cancel and refund"),
            text=gettext("Play stops at once and every buy-in goes back. This cannot be undone."),
            form_class=CancelForm,
            do=cancel,
        )

    def bots_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        def enter(data: dict[str, Any]) -> str:
            directing.set_bots(pk, by=request.user, **data)
            return gettext("The list of players has changed.")

        return self.deed_page(
            request,
            get_object_or_404(Tournament, pk=pk),
            title=gettext("Bots"),
            text=gettext("The club pays their buy-ins. They can win prizes like anybody else."),
            form_class=BotsForm,
            do=enter,
        )

    def removal_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        entry = get_object_or_404(Entry, pk=pk)

        def remove(data: dict[str, Any]) -> str:
            directing.remove(entry, data["reason"], by=request.user)
            return gettext("The list of players has changed.")

        if entry.tournament.is_scheduled:
            text = gettext("%(name)s gets the buy-in back.")
        else:
            text = gettext("%(name)s keeps their points, gets no refund and is not seated again.")
        return self.deed_page(
            request,
            entry.tournament,
            title=gettext("Remove from the tournament"),
            text=text % {"name": entry.player.name},
            form_class=RemovalForm,
            do=remove,
        )

    def ruling_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        entry = get_object_or_404(Entry, pk=pk)

        def rule(data: dict[str, Any]) -> str:
            points = data["sign"] * data["points"]
            directing.rule(entry, points, data["reason"], by=request.user, token=data["token"])
            return gettext("The standings have changed.")

        return self.deed_page(
            request,
            entry.tournament,
            title=gettext("Penalty or bonus"),
            text=entry.player.name,
            form_class=RulingForm,
            do=rule,
        )
