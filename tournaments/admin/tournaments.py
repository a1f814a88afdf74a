"""The admin for tournaments."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.admin.base import confirm_action
from accounts.changes import between, write
from accounts.models import Member, Player
from accounts.visitors import MemberRequest, club_of
from core.errors import Refusal
from tournaments import organizer_actions
from tournaments.admin.desk import desk_context
from tournaments.admin.forms import BotsForm, CancelForm, PresetForm, RemovalForm, TournamentForm
from tournaments.admin.presets import PRESETS, own_presets
from tournaments.admin.settings_admin import SettingsAdmin
from tournaments.admin.speeds import Pauses
from tournaments.admin.start_preview import preview_start
from tournaments.audit import Action, record
from tournaments.control_room import on_behalf
from tournaments.control_room.admin import ControlRoom, room_url
from tournaments.control_room.search import preserved_query
from tournaments.in_person.admin import decision_page
from tournaments.models import ClubPreset, Entry, Tournament
from tournaments.pages import overview
from tournaments.rounds import progress
from tournaments.schedule import club_presets, recurring, scheduling

RECURRENCE = ["repeat", "last_date"]


class TournamentChangeList(ChangeList):
    """Links a running tournament to its control room, and not to its settings."""

    def url_for_result(self, result: Any) -> str:
        return room_url(result.pk) if result.is_running else super().url_for_result(result)


@admin.register(Tournament)
class TournamentAdmin(SettingsAdmin[Tournament]):
    form = TournamentForm
    list_display = ["name", "status", "start", "players", "entry_fee"]
    list_filter = ["status"]
    ordering = ["-starts_at"]

    @admin.display(description=_("players"), ordering="players")
    def players(self, tournament: Any) -> int:
        return int(tournament.field_size or tournament.players)

    @admin.display(description=_("start time"), ordering="starts_at")
    def start(self, tournament: Tournament) -> date:
        at = timezone.localtime(tournament.starts_at)
        return at.date() if tournament.is_imported else at

    @admin.display(description=_("buy-in"), ordering="buy_in")
    def entry_fee(self, tournament: Tournament) -> int | None:
        return None if tournament.is_imported else tournament.buy_in

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A past event has no settings, only places."""
        found = admin.ModelAdmin.get_object(self, request, object_id)
        if found and found.is_imported:
            return redirect("spreadsheets:past_event", found.pk)
        return super().change_view(request, object_id, *args, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return overview.with_player_counts().order_by(*self.ordering)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return TournamentChangeList

    def timing(self, obj: Tournament | None) -> list[str]:
        if obj and not recurring.can_recur(obj):
            return ["starts_at"]
        return ["starts_at", *RECURRENCE]

    def is_settled(self, obj: Tournament) -> bool:
        return not obj.is_scheduled

    def get_readonly_fields(self, request: HttpRequest, obj: Tournament | None = None) -> list[str]:
        fixed = scheduling.fixed_settings(obj) if obj else set()
        return sorted(fixed | {"speed"} if fixed.issuperset(Pauses._fields) else fixed)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        rules = club_of(request).house_rules()
        if preset := (PRESETS | own_presets()).get(request.GET.get("preset", "")):
            return rules | preset.initial(timezone.localtime())
        return {"prize_table": Tournament.PrizeTable.TOP_THREE, **rules}

    def save_model(self, request: Any, obj: Tournament, form: Any, change: bool) -> None:
        if change:
            changes = self.changes_in(form)
            own = {name: value for name, value in changes.items() if name not in RECURRENCE}
            before = Tournament.objects.get(pk=obj.pk)
            scheduling.amend(obj.pk, own)
            if own:
                record(obj, request.user, Action.TOURNAMENT, changes=between(before, obj, own))
        else:
            scheduling.schedule(obj)
            record(obj, request.user, Action.TOURNAMENT)
        if repeat := form.cleaned_data.get("repeat"):
            series = recurring.make_recurring(obj.pk, repeat, form.cleaned_data["last_date"])
            if change:
                edit = write((gettext("Repeat"), None, series.get_repeat_display()))
                record(obj, request.user, Action.TOURNAMENT, changes=edit)
            text = gettext("It repeats (%(rule)s), and its next dates appear by themselves.")
            self.message_user(request, text % {"rule": _uncapitalized(series.get_repeat_display())})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if shown := context["original"]:
            # Read again: a form with errors has written its values into `original`.
            stored = Tournament.objects.get(pk=shown.pk)
            context |= desk_context(stored, request.GET)
        else:
            own, chosen = own_presets(), request.GET.get("preset", "")
            context |= {"presets": PRESETS, "own_presets": own}
            context["chosen_preset"] = chosen if chosen in PRESETS | own else ""
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        check_in, come_back = (
            guard(_on_behalf(each)) for each in (on_behalf.check_in, on_behalf.come_back)
        )
        return [
            path("<int:pk>/start/", guard(self.start_page), name="tournament_start"),
            path("<int:pk>/cancel/", guard(self.cancel_page), name="tournament_cancel"),
            path("<int:pk>/bots/", guard(self.bots_page), name="tournament_bots"),
            path("<int:pk>/preset/", guard(self.preset_page), name="preset_save"),
            path("presets/<int:pk>/remove/", guard(self.preset_removal_page), name="preset_remove"),
            path("<int:pk>/check-in/<int:player_id>/", check_in, name="tournament_check_in"),
            path("<int:pk>/back/<int:player_id>/", come_back, name="tournament_back"),
            path("entries/<int:pk>/remove/", guard(self.removal_page), name="entry_remove"),
            path("matches/<int:pk>/result/", guard(decision_page), name="match_decide"),
            *ControlRoom(self).urls(),
            *super().get_urls(),
        ]

    def start_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        tournament = get_object_or_404(Tournament, pk=pk)

        def start(_data: dict[str, Any]) -> HttpResponse:
            organizer_actions.start(pk, by=request.user)
            progress.advance(pk)
            self.message_user(request, gettext("The tournament has started."))
            return redirect(room_url(pk))

        title, (text, can_start) = gettext("Start now"), preview_start(tournament)
        return self.confirm_action(
            request, tournament, title=title, text=text, do=start, can_confirm=can_start
        )

    def cancel_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        def cancel(data: dict[str, Any]) -> str:
            organizer_actions.cancel(pk, data["reason"], by=request.user)
            progress.advance(pk)
            return gettext("The tournament is cancelled, and every buy-in is refunded.")

        return self.confirm_action(
            request,
            get_object_or_404(Tournament, pk=pk),
            title=gettext("Cancel and refund"),
            text=gettext("Play stops at once and every buy-in goes back. This cannot be undone."),
            form_class=CancelForm,
            do=cancel,
        )

    def bots_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        def enter(data: dict[str, Any]) -> str:
            organizer_actions.set_bots(pk, by=request.user, **data)
            return gettext("The list of players has changed.")

        return self.confirm_action(
            request,
            get_object_or_404(Tournament, pk=pk),
            title=gettext("Bots"),
            text=gettext("The club pays their buy-ins. They can win prizes like anybody else."),
            form_class=BotsForm,
            do=enter,
        )

    def preset_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        tournament = get_object_or_404(Tournament, pk=pk, is_imported=False)

        def save(data: dict[str, Any]) -> str:
            club_presets.save(tournament, data["name"], by=request.user)
            return gettext("The preset is saved. You will find it when you schedule a tournament.")

        return self.confirm_action(
            request,
            tournament,
            title=gettext("Save as a preset"),
            text=gettext("A preset keeps these settings, the day of the week and the time."),
            form_class=partial(PresetForm, initial={"name": tournament.name}),
            do=save,
        )

    def preset_removal_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        preset = get_object_or_404(ClubPreset, pk=pk)

        def remove(_data: dict[str, Any]) -> str:
            club_presets.remove(preset, by=request.user)
            return gettext("The preset is removed.")

        return confirm_action(
            request,
            preset,
            title=gettext("Remove this preset"),
            text=gettext("Tournaments that were scheduled from it stay as they are."),
            do=remove,
            back=self._url("add"),
        )

    def removal_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        entry = get_object_or_404(Entry, pk=pk)

        def remove(data: dict[str, Any]) -> str:
            organizer_actions.remove(entry, data["reason"], by=request.user)
            return gettext("The list of players has changed.")

        if entry.tournament.is_scheduled:
            text = gettext("%(name)s gets the buy-in back.")
        elif not entry.placings.exists():
            text = gettext("%(name)s has had no seat, and so gets the buy-in back at the finish.")
        else:
            text = gettext("%(name)s keeps their points, gets no refund and is not seated again.")
        return self.confirm_action(
            request,
            entry.tournament,
            title=gettext("Remove from the tournament"),
            text=text % {"name": entry.player.shown_name},
            form_class=RemovalForm,
            do=remove,
            back=_desk_url(entry.tournament_id, request),
        )


def _uncapitalized(text: str) -> str:
    return text[:1].lower() + text[1:]


def _desk_url(tournament_id: int, request: HttpRequest) -> str:
    """Return the URL of a tournament's desk page, preserving the request's search and pages."""
    page = reverse("admin:tournaments_tournament_change", args=[tournament_id])
    return page + preserved_query(request.GET)


def _on_behalf(action: Callable[[int, Player, Member], None]) -> Callable[..., HttpResponse]:
    """Make the view for a button that does for a player what they could do on their own page."""

    @require_POST
    def view(request: MemberRequest, pk: int, player_id: int) -> HttpResponse:
        tournament = get_object_or_404(Tournament, pk=pk)
        player = get_object_or_404(Player, pk=player_id)
        try:
            action(tournament.pk, player, request.user)
        except Refusal as refusal:
            messages.error(request, f"{player.shown_name}: {refusal.message}")
        if tournament.is_running:
            return redirect(room_url(pk, request))
        return redirect(_desk_url(pk, request))

    return view
