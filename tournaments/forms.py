from datetime import datetime
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import OnceForm
from games.house_bots import LEVELS
from tournaments.models import Tournament
from tournaments.models.entries import MAX_POINTS


class TournamentForm(forms.ModelForm[Tournament]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if start := self.fields.get("starts_at"):
            zone = timezone.get_current_timezone_name()
            start.help_text = _("By the club's clock: %(zone)s.") % {"zone": zone}

    def clean(self) -> None:
        super().clean()
        start: datetime | None = self.cleaned_data.get("starts_at")
        by_itself = not self.cleaned_data.get("start_by_hand")
        rescheduled = {"starts_at", "start_by_hand"} & set(self.changed_data)
        if start and abs(start.year - timezone.now().year) > 5:
            self.add_error("starts_at", ValidationError(_("Check the year.")))
        elif start and by_itself and rescheduled and start <= timezone.now():
            self.add_error("starts_at", ValidationError(_("That time has already passed.")))


class RulingForm(OnceForm):
    sign = forms.TypedChoiceField(
        label=_("Ruling"),
        choices=[(-1, _("Penalty")), (1, _("Bonus"))],
        coerce=int,
        initial=-1,
        widget=forms.RadioSelect,
    )
    points = forms.DecimalField(
        label=_("Points"),
        min_value=Decimal("0.01"),
        max_value=MAX_POINTS,
        decimal_places=2,
        help_text=_("Winning a table is worth 1 point."),
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("It is shown with the standings.")
    )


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
    level = forms.ChoiceField(label=_("Level"), choices=list(LEVELS.items()), initial="greedy")
