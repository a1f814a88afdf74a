from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import HOUSE_RULES, MAX_CHIPS, Club, Player
from games.house_bots import LEVELS, STYLES
from games.lifecycle import casual, guests
from games.lifecycle.practice import MAX_OPPONENTS
from games.models import Table
from games.rules.hand import MAX_PLAYERS, MIN_PLAYERS

MIN_ANTES_PER_BUY_IN = 5
CASUAL_DEFAULTS: dict[str, Any] = {"chairs": 4, "ante": 5, "buy_in": 100, "pace": "normal"}
LENGTHS = {
    1: _("Everybody deals once"),
    2: _("Everybody deals twice"),
    4: _("Everybody deals four times"),
}
"""The label for each number of rotations."""

PACES = {
    "quick": {"turn_seconds": 8, "time_bank_seconds": 30, "hand_pause_ms": 3500},
    "normal": {"turn_seconds": 15, "time_bank_seconds": 60},
    "slow": {"turn_seconds": 45, "time_bank_seconds": 180},
}


class PracticeForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=LEVELS, widget=forms.RadioSelect)
    number = forms.TypedChoiceField(
        label=_("How many bots"),
        choices=[(number, number) for number in range(1, MAX_OPPONENTS + 1)],
        coerce=int,
        widget=forms.RadioSelect({"class": "segments"}),
    )
    speed = forms.ChoiceField(
        label=_("Speed"), choices=Table.Speed, widget=forms.RadioSelect({"class": "segments"})
    )

    def levels(self) -> list[tuple[BoundWidget, StrOrPromise]]:
        """Each level's radio button, with how it plays."""
        return list(zip(self["level"], STYLES.values(), strict=True))


class GuestForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=guests.MAX_NAME_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )

    def clean_name(self) -> str:
        return names.cleaned(names.without_apostrophes(self.cleaned_data["name"]))


class AnswerForm(forms.Form):
    invitation = forms.IntegerField(min_value=1)
    decline = forms.BooleanField(required=False)


class CasualTableForm(forms.Form):
    for_fun = forms.BooleanField(label=_("Just for fun"), required=False)
    chairs = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(number, number) for number in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        coerce=int,
        initial=CASUAL_DEFAULTS["chairs"],
        widget=forms.RadioSelect({"class": "segments"}),
    )
    ante = forms.IntegerField(
        label=_("Ante"), min_value=1, max_value=MAX_CHIPS, initial=CASUAL_DEFAULTS["ante"]
    )
    buy_in = forms.IntegerField(
        label=_("Buy-in"),
        min_value=1,
        max_value=MAX_CHIPS,
        initial=CASUAL_DEFAULTS["buy_in"],
    )
    pace = forms.ChoiceField(
        label=_("Time for a turn"),
        choices=[("quick", _("8 s")), ("normal", _("15 s")), ("slow", _("45 s"))],
        initial=CASUAL_DEFAULTS["pace"],
        widget=forms.RadioSelect({"class": "segments"}),
    )
    rotations = forms.TypedChoiceField(
        label=_("Length"),
        choices=[("", _("Until everybody leaves")), *LENGTHS.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    by_link = forms.BooleanField(label=_("Only for those who have the link"), required=False)

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, initial=club.house_rules())
        self.fields |= forms.fields_for_model(Table, HOUSE_RULES)

    def folded_fields(self) -> list[forms.BoundField]:
        """The settings that few hosts change."""
        return [self[name] for name in ("rotations", *HOUSE_RULES)]

    def is_unfolded(self) -> bool:
        """Whether a form that has come back has a choice or an error among those settings."""
        return self.is_bound and any(
            each.name in self.changed_data for each in self.folded_fields()
        )

    def clean_buy_in(self) -> int:
        buy_in: int = self.cleaned_data["buy_in"]
        minimum = self.cleaned_data.get("ante", 0) * MIN_ANTES_PER_BUY_IN
        if buy_in < minimum:
            message = _("With this ante, the buy-in must be at least %(least)d.")
            raise ValidationError(message, params={"least": minimum})
        return buy_in

    def table(self) -> Table:
        """Return an unsaved table with the chosen settings."""
        values = dict(self.cleaned_data)
        del values["for_fun"]
        return Table(**PACES[values.pop("pace")], is_listed=not values.pop("by_link"), **values)

    def open(self, host: Player) -> Table:
        return casual.open_casual(self.table(), host, self.cleaned_data["for_fun"])
