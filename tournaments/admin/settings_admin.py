"""The base of the admins for tournaments and series, which have the same settings."""

from collections import defaultdict
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts.admin.base import ServiceAdmin
from accounts.models import HOUSE_RULES
from accounts.visitors import club_of
from games.models import Pace
from tournaments.admin.fields import TypedDecimalField
from tournaments.admin.forms import ClubTimeField, DatePicker, Pills
from tournaments.admin.settings_preview import Preview
from tournaments.admin.speeds import OWN, SPEEDS, Pauses
from tournaments.formats import FORMATS
from tournaments.models import TournamentSettings

T = TypeVar("T", bound=TournamentSettings)

FORMAT_SETTINGS = frozenset().union(*(each.settings for each in FORMATS.values()))
IGNORED_FIELDS = {
    key: sorted(FORMAT_SETTINGS - each.settings) + ([] if each.shares_deals else ["filler_level"])
    for key, each in FORMATS.items()
}


class Section(NamedTuple):
    title: StrOrPromise | None
    settings: list[str]


USUAL = ["format", "round_count", "buy_in", "is_in_person", "speed"]
"""These follow the name and the start. Everything else is folded."""
TABLES = [
    "table_size",
    "no_larger",
    "rotations",
    "playoff_size",
    "advancing",
    "third_place",
    "filler_level",
    "previews_seating",
]
ENTRIES = ["start_by_hand", "min_players", "max_players", "check_in_minutes", "late_entry_rounds"]
CLOCKS = [
    field.name
    for field in Pace._meta.fields
    if field.name not in ("time_cap_minutes", *Pauses._fields)
]
SECTIONS = [
    Section(_("Description"), ["description"]),
    Section(_("Tables and seating"), TABLES),
    Section(_("Prizes"), ["added_prize", "prize_table", "prize_shares", "shares_ties"]),
    Section(_("Entries and check-in"), [*ENTRIES, "programs_allowed"]),
    Section(_("Ante and stack"), ["ante", "later_antes", "stack"]),
    Section(_("Breaks and clocks"), ["break_seconds", "time_cap_minutes", *CLOCKS]),
    Section(_("House rules"), HOUSE_RULES),
    Section(_("Season and ratings"), ["counts_for_season", "season_weight", "is_rated"]),
]
REPEAT, ESTIMATE = _("Repeat"), _("Estimated length and prizes")


class SettingsAdmin(ServiceAdmin[T]):
    formfield_overrides = {
        models.DateTimeField: {"form_class": ClubTimeField, "widget": ClubTimeField.widget},
        models.DateField: {"widget": DatePicker},
        models.DecimalField: {"form_class": TypedDecimalField},
        models.TimeField: {"widget": forms.TimeInput({"type": "time"}, format="%H:%M")},
        models.TextField: {"widget": forms.Textarea({"rows": 2, "class": "vLargeTextField"})},
    }

    def timing(self, obj: T | None) -> list[str]:
        """Return the names of the fields that say when it is played, the start first."""
        raise NotImplementedError

    def is_settled(self, obj: T) -> bool:
        """Whether it is too late to change how it is played."""
        raise NotImplementedError

    def changes_in(self, form: Any) -> dict[str, Any]:
        """Return what the organizer changed, by the names of the model's fields."""
        changes: dict[str, Any] = form.changes
        if pauses := changes.pop("speed", None):
            changes |= pauses._asdict()
        return changes | ({"later_antes": form.instance.later_antes} if "ante" in changes else {})

    def get_fieldsets(self, request: HttpRequest, obj: T | None = None) -> Any:
        # While the format can still change, CSS hides the settings that the chosen one ignores.
        left_out = {"later_antes"}  # the box for the ante holds it
        if obj and self.is_settled(obj):
            left_out = {"expected", *IGNORED_FIELDS[obj.format]}
            if not obj.later_antes:
                left_out.add("later_antes")
            if obj.is_in_person:
                left_out.update([*CLOCKS, "speed"])
            if obj.prize_table != TournamentSettings.PrizeTable.OWN:
                left_out.add("prize_shares")
        start, *repeating = self.timing(obj)
        first = Section(None, ["name", start, *USUAL])
        return [
            (title, {"fields": kept, "classes": ["collapse"] if title else []})
            for title, names in [
                first,
                Section(REPEAT, repeating),
                *SECTIONS,
                Section(ESTIMATE, ["expected"]),
            ]
            if (kept := [name for name in names if name not in left_out])
        ]

    @admin.display(description=_("Speed"))
    def speed(self, obj: T) -> StrOrPromise:
        return SPEEDS.get(Pauses.of(obj.pace()), OWN)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "ante":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        return forms.CharField(
            label=_("Ante"),
            initial=db_field.default,
            max_length=200,
            help_text=_(
                "To raise it by round, write 10-20-40; the last one repeats. Swiss rounds before a"
                " playoff all have the first."
            ),
        )

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "prize_table":
            kwargs["widget"] = Pills
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        shown, form = context["original"], context["adminform"].form
        if not (shown and self.is_settled(shown)):
            context["formats_url"] = self._url("formats")
            context["preview"] = Preview.of(form)
            context["preview_url"] = self._url("preview", *[shown.pk] if shown else [])
        # Rules that are not the club's must not go unnoticed, as when last time's are copied.
        rules = club_of(request).house_rules()
        if any(form.initial.get(name, usual) != usual for name, usual in rules.items()):
            for _title, section in context["adminform"].fieldsets:
                if section["fields"] == list(HOUSE_RULES):
                    section["classes"].append("open")
        groups = {None: "usual", REPEAT: "repeat", ESTIMATE: "estimate"}
        sections = context["sections"] = defaultdict(list)
        for fieldset in context["adminform"]:
            sections[groups.get(fieldset.name, "more")].append(fieldset)
        context["shows_more"] = any(
            "open" in each.classes or not each.is_collapsible for each in sections["more"]
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def response_post_save_add(self, request: HttpRequest, obj: T) -> Any:
        return redirect(self._url("change", obj.pk))

    def response_post_save_change(self, request: HttpRequest, obj: T) -> Any:
        return redirect(self._url("change", obj.pk))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.preview))
        name = f"tournaments_{self.opts.model_name}_preview"
        return [
            path("preview/", view, name=name),
            path("<int:pk>/preview/", view, name=name),
            path(
                "formats.css",
                self.admin_site.admin_view(_format_styles),
                name=f"tournaments_{self.opts.model_name}_formats",
            ),
            *super().get_urls(),
        ]

    def preview(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        obj = None if pk is None else get_object_or_404(self.model, pk=pk)
        form: Any = self.get_form(request, obj)(request.POST, instance=obj)
        return render(request, "admin/tournaments/preview.html", {"preview": Preview.of(form)})

    def _url(self, page: str, *args: int) -> str:
        return reverse(f"admin:tournaments_{self.opts.model_name}_{page}", args=args)


def _format_styles(request: HttpRequest) -> HttpResponse:
    """Serve the stylesheet that hides the settings that the chosen format ignores."""
    return render(
        request, "admin/tournaments/formats.css.txt", {"unread": IGNORED_FIELDS}, "text/css"
    )
