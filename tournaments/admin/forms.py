from collections.abc import Iterable
from html import escape
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.forms.utils import flatatt
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.house_bots import USUAL_LEVEL, level_choices
from tournaments.models import KeptApart, Tournament


class CancelForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("It is shown on the tournament's page.")
    )


class RemovalForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=200)


class BotsForm(forms.Form):
    count = forms.IntegerField(
        label=_("How many"),
        min_value=0,
        max_value=100,
        initial=3,
        help_text=_("Of this level in all. Zero withdraws them."),
    )
    level = forms.ChoiceField(label=_("Level"), choices=level_choices, initial=USUAL_LEVEL)


class LongSelect(forms.Select):
    """For thousands of choices, where Django would render a template for each."""

    markup = ""
    """From `_options`, in place of `choices`."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = f'<option value="{escape(str(value or ""))}"'
        attributes = flatatt(self.build_attrs(self.attrs, attrs) | {"name": name})
        options = f'<option value="">—</option>{self.markup}'.replace(chosen, f"{chosen} selected")
        return SafeString(f"<select{attributes}>{options}</select>")


def _options(names: Iterable[tuple[int, str]]) -> str:
    return "".join(f'<option value="{pk}">{escape(name)}</option>' for pk, name in names)


def _group(label: str, names: Iterable[tuple[int, str]]) -> str:
    return f'<optgroup label="{escape(label)}">{_options(names)}</optgroup>'


class KeptApartForm(forms.ModelForm[KeptApart]):
    members = Player.objects.filter(kind__in=Player.MEMBER_KINDS)

    one = forms.ModelChoiceField(members, widget=LongSelect, label=_("Player"))
    other = forms.ModelChoiceField(members, widget=LongSelect, label=_("Other player"))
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
        fields["one"].widget.markup = fields["other"].widget.markup = self._entrants_first()

    def _entrants_first(self) -> str:
        names = self.members.order_by("sort_key", "pk").values_list("pk", "name")
        try:
            tournament = self.fields["tournament"].clean(self["tournament"].value())
        except ValidationError:
            tournament = None
        if tournament is None:
            return _options(names)
        entered = set(tournament.entries.values_list("player", flat=True))
        inside = _group(gettext("In this tournament"), (row for row in names if row[0] in entered))
        others = _group(gettext("Other members"), (row for row in names if row[0] not in entered))
        return inside + others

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
