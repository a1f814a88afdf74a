"""The desk's forms for tournaments, series and pairs kept apart."""

from datetime import UTC, date, datetime
from itertools import islice
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.house_bots import DEFAULT_LEVEL, level_choices
from games.rules.hand import MIN_PLAYERS
from tournaments.admin.presets import MAX_EXPECTED_PLAYERS, USUAL_FIELD
from tournaments.admin.speeds import Pauses, SpeedField
from tournaments.control_room.player_field import PlayerField
from tournaments.formats import FORMATS
from tournaments.formats.number_lists import write_numbers
from tournaments.models import KeptApart, Series, Tournament, TournamentSettings
from tournaments.models.terms import parse_antes
from tournaments.schedule import recurring

T = TypeVar("T", bound=TournamentSettings)

PREVIEW = "_preview"
"""The name of the button that refreshes the estimate in a browser without scripts."""


class CancelForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("It is shown on the tournament's page.")
    )


class RemovalForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=200)


class PresetForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of an event", "Name"),
        max_length=80,
        help_text=_("It replaces any preset of that name."),
    )


class BotsForm(forms.Form):
    count = forms.IntegerField(
        label=_("How many"),
        min_value=0,
        max_value=100,
        initial=3,
        help_text=_("The total for this level. Enter 0 to withdraw them."),
    )
    level = forms.ChoiceField(label=_("Level"), choices=level_choices, initial=DEFAULT_LEVEL)


def _heading(player: Any) -> str:
    return gettext("In this tournament") if player.is_entered else gettext("Other members")


class KeptApartForm(forms.ModelForm[KeptApart]):
    members = Player.objects.filter(kind__in=Player.MEMBER_KINDS, merged_into=None).order_by(
        "sort_key", "pk"
    )

    one = PlayerField(members, label=_("Player"))
    other = PlayerField(members, label=_("Other player"))
    tournament = forms.ModelChoiceField[Tournament](
        None,
        label=_("Tournament"),
        required=False,
        empty_label=_("Every tournament"),
        help_text=_("They still meet where there is no other way, as in a final."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        offered = Tournament.objects.filter(Q(ended_at=None) | Q(pk=self.instance.tournament_id))
        fields["tournament"].queryset = offered.order_by("starts_at")
        self._put_entrants_first(fields["one"], fields["other"])

    def _put_entrants_first(self, *fields: PlayerField) -> None:
        try:
            tournament = self.fields["tournament"].clean(self["tournament"].value())
        except ValidationError:
            tournament = None
        if tournament is None:
            return
        is_entered = Exists(tournament.entries.filter(player=OuterRef("pk")))
        members = self.members.annotate(is_entered=is_entered)
        for field in fields:
            field.queryset = members.order_by("-is_entered", "sort_key", "pk")
            field.group_of = _heading

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        both, tournament = (
            [self.cleaned_data["one"], self.cleaned_data["other"]],
            self.cleaned_data["tournament"],
        )
        same = KeptApart.objects.filter(one__in=both, other__in=both).exclude(pk=self.instance.pk)
        if same.filter(Q(tournament=None) | Q(tournament=tournament)).exists():
            self.add_error("other", _("These two are already kept apart."))


class ClubTimeField(forms.DateTimeField):
    # The browser's own picker is far easier on a phone than the admin's two boxes.
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        """Read a time in the club's zone.

        If the clocks go back and it occurs twice, take the first, as a series does. Django would
        refuse it.
        """
        with timezone.override(UTC):
            read = super().to_python(value)
        if read is None:
            return None
        _check_year(read)
        zone, on_the_wall = timezone.get_current_timezone(), read.replace(tzinfo=None)
        moment = on_the_wall.replace(tzinfo=zone).astimezone(UTC)
        if moment.astimezone(zone).replace(tzinfo=None) != on_the_wall:
            raise ValidationError(_("The clocks go forward then, and skip that time."))
        return moment


class DatePicker(forms.DateInput):
    def __init__(self) -> None:
        super().__init__({"type": "date"}, format="%Y-%m-%d")


class Pills(forms.RadioSelect):
    template_name = "admin/tournaments/pills.html"


class SettingsForm(forms.ModelForm[T]):
    """The base of the forms for a tournament and for a series."""

    expected = forms.IntegerField(
        label=_("Players expected"),
        required=False,
        initial=USUAL_FIELD,
        min_value=MIN_PLAYERS,
        max_value=MAX_EXPECTED_PLAYERS,
        help_text=_("Only for this estimate."),
    )
    speed = SpeedField(label=_("Speed"), required=False, widget=Pills)
    not_stored = ["expected"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._later_antes = self.initial.get("later_antes", self.instance.later_antes)
        if isinstance(speed := self.fields.get("speed"), SpeedField):
            self.initial["speed"] = str(Pauses.of(self.instance.pace() | dict(self.initial)))
            speed.offer(self.initial["speed"], self.data.get("speed"))
        for name in self.fields.keys() & {"speed", "prize_table"}:
            self.fields[name].widget.attrs["label"] = self.fields[name].label
        for name in self.fields.keys() & {"starts_at", "local_time"}:
            zone = timezone.get_current_timezone_name()
            self.fields[name].help_text = _("By the club's clock: %(zone)s.") % {"zone": zone}
        for name in self.fields.keys() & {"buy_in", "is_in_person"}:
            self.fields[name].help_text = ""  # among the first fields, their labels say enough
        if filler := self.fields.get("filler_level"):
            filler.required = False  # most formats hide it
        if cap := self.fields.get("time_cap_minutes"):
            with_cards = _("With real cards, tables finish the rotation that they are in.")
            cap.help_text = f"{cap.help_text} {with_cards}"
        for name in self.fields.keys() & {"format", "table_size", "round_count"}:
            texts = ((key, {"format": f.gist, **f.hints}.get(name)) for key, f in FORMATS.items())
            self.fields[name].help_text = format_html_join(
                "",
                '<span class="summary summary-{}">{}</span>',
                ((key, gettext(text)) for key, text in texts if text),
            )

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        initial = super().get_initial_for_field(field, field_name)
        is_rising = field_name == "ante" and self._later_antes
        return f"{initial}-{self._later_antes}" if is_rising else initial

    def clean_ante(self) -> int:
        """One box holds both `ante` and `later_antes`."""
        first, *later = parse_antes(self.cleaned_data["ante"])
        self.instance.later_antes = write_numbers(later) if set(later) - {first} else ""
        return first

    def clean_speed(self) -> Pauses:
        pauses: Pauses = self.cleaned_data["speed"] or Pauses.of(self.instance.pace())
        for name, value in pauses._asdict().items():
            setattr(self.instance, name, value)
        return pauses

    def clean_filler_level(self) -> str:
        return str(self.cleaned_data["filler_level"] or self.instance.filler_level)

    def is_valid(self) -> bool:
        return super().is_valid() and PREVIEW not in self.data

    def next_starts(self) -> list[datetime]:
        """Return the next few start times, if the form describes a series."""
        return []


class TournamentForm(SettingsForm[Tournament]):
    repeat = forms.ChoiceField(
        label=_("Repeat"), required=False, choices=[("", _("Only once")), *Series.Repeat.choices]
    )
    last_date = forms.DateField(
        label=_("Last date"),
        required=False,
        widget=DatePicker,
        help_text=_("Empty to go on until you stop it."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._series: Series | None = None
        if self.instance.pk:
            likely = max(self.instance.entries.count(), self.instance.max_players or USUAL_FIELD)
            self.initial["expected"] = min(likely, MAX_EXPECTED_PLAYERS)
        if not recurring.can_recur(self.instance):
            del self.fields["repeat"], self.fields["last_date"]

    def clean(self) -> None:
        super().clean()
        start: datetime | None = self.cleaned_data.get("starts_at")
        if start is None:
            return
        by_itself = not self.cleaned_data.get("start_by_hand")
        rescheduled = {"starts_at", "start_by_hand"} & set(self.changed_data)
        name = self.cleaned_data.get("name", "")
        twin = Tournament.objects.filter(name=name, starts_at=start, ended_at=None)
        if by_itself and rescheduled and start <= timezone.now():
            self.add_error("starts_at", _("That time has already passed."))
        elif not self.instance.pk and twin.exists():
            self.add_error("starts_at", _("A tournament of that name already starts then."))
        elif repeat := self.cleaned_data.get("repeat"):
            last_date = self.cleaned_data.get("last_date")
            self._check_rule(recurring.series_from(Tournament(starts_at=start), repeat, last_date))

    def _check_rule(self, series: Series) -> None:
        if objections := series.objections():
            self.add_error(None, ValidationError(objections))
            return
        self._series = series
        if not self.next_starts():
            self.add_error("last_date", _("It would not repeat before that date."))

    def next_starts(self) -> list[datetime]:
        series = self._series
        return _starts_after(series, series.start_on(series.first_date)) if series else []


class SeriesForm(SettingsForm[Series]):
    def clean_first_date(self) -> date:
        first: date = self.cleaned_data["first_date"]
        if "first_date" in self.changed_data:
            _check_year(first)
        return first

    def next_starts(self) -> list[datetime]:
        if self.errors.keys() & {"repeat", "first_date", "local_time"}:
            return []
        return _starts_after(self.instance, timezone.now())


def _starts_after(series: Series, moment: datetime) -> list[datetime]:
    return [series.start_on(day) for day in islice(series.dates_after(moment), 3)]


def _check_year(day: date) -> None:
    if abs(day.year - timezone.now().year) > 5:
        raise ValidationError(_("Check the year."))
