import hashlib
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from core.errors import Refusal
from core.forms import OnceForm
from tournaments.in_person.figures import Figures
from tournaments.in_person.forms import ResultForm
from tournaments.in_person.room import RoomTable
from tournaments.models import Ruling, Tournament
from tournaments.models.rulings import MAX_POINTS
from tournaments.rulings import descriptions


class ReasonForm(OnceForm):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("It is shown with the standings.")
    )

    def ruling_fields(self) -> dict[str, Any]:
        """Return the values of the ruling's fields, other than its reason and token."""
        return {}


class PlayerForm(ReasonForm):
    field_order = ["sanction", "points", "reason"]
    PENALTY, BONUS = "penalty", "bonus"

    sanction = forms.ChoiceField(
        label=_("Ruling"),
        choices=[
            (PENALTY, _("Penalty")),
            (BONUS, _("Bonus")),
            (Ruling.Kind.DISQUALIFICATION.value, _("Disqualification: last place and no prize")),
        ],
        initial=PENALTY,
        widget=forms.RadioSelect,
    )
    points = forms.DecimalField(
        label=_("Points"),
        required=False,
        initial=1,
        min_value=Decimal("0.01"),
        max_value=MAX_POINTS,
        decimal_places=2,
        help_text=_("For a penalty or a bonus. Winning a table is worth 1 point."),
    )

    def __init__(self, *args: Any, tournament: Tournament) -> None:
        super().__init__(*args)
        if tournament.format_rules.shares_deals:
            by_deal = _("For a penalty or a bonus. Each deal is worth up to 1 point.")
            self.fields["points"].help_text = by_deal

    def clean(self) -> None:
        super().clean()
        needs_points = self.cleaned_data.get("sanction") in (self.PENALTY, self.BONUS)
        if needs_points and self.cleaned_data.get("points", 1) is None:
            self.add_error("points", ValidationError(_("Say how many points.")))

    def ruling_fields(self) -> dict[str, Any]:
        sanction, points = self.cleaned_data["sanction"], self.cleaned_data["points"]
        if sanction == Ruling.Kind.DISQUALIFICATION:
            return {"kind": sanction}
        return {"kind": Ruling.Kind.POINTS, "points": points if sanction == self.BONUS else -points}


class CorrectionForm(ResultForm, ReasonForm):
    """Takes a result as a table enters it, so that places cannot contradict the stacks."""

    replaces = forms.CharField(required=False, widget=forms.HiddenInput)
    """A digest of the result that stood when the form was opened."""

    def __init__(self, table: RoomTable, data: Any, standing: Figures) -> None:
        super().__init__(table, data, standing)
        self._standing = standing
        self.initial["replaces"] = hashlib.sha256(repr(standing).encode()).hexdigest()[:16]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if self.cleaned_data["replaces"] not in ("", self.initial["replaces"]):
            # The form is shown again with the current digest, so sending it again succeeds.
            self.data = dict(self.data.items()) | {"replaces": self.initial["replaces"]}
            message = _(
                "While you were editing, this result was changed to: %(places)s."
                " Send yours again to replace it."
            )
            raise ValidationError(message % {"places": self._standing_in_words()})
        stack = self.table.tournament.stack
        try:
            self.figures.check(len(self.table.chairs), stack)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from refusal
        if self.figures.results(stack) == self._standing.results(stack):
            raise ValidationError(_("That is the result as it stands."))

    def ruling_fields(self) -> dict[str, Any]:
        return {"results": self.figures.results(self.table.tournament.stack)}

    def _standing_in_words(self) -> str:
        names = [chair.player.shown_name for chair in self.table.chairs]
        return descriptions.in_order(self._standing.places, names)


class CallForm(forms.Form):
    text = forms.CharField(label=_("What is wrong?"), max_length=200, required=False)


class AnswerForm(forms.Form):
    answer = forms.CharField(
        label=_("Answer"), max_length=200, required=False, help_text=_("The player will see it.")
    )
