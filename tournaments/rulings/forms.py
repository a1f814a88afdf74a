from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.forms import OnceForm
from games.rules.table import Finish, places
from tournaments.formats.event import Result
from tournaments.models import Ruling, Tournament
from tournaments.models.rulings import MAX_POINTS

MOST_CHIPS = 10**9


class ReasonForm(OnceForm):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("It is shown with the standings.")
    )

    def particulars(self) -> dict[str, Any]:
        """The columns of the ruling, besides its reason and token."""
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
        min_value=Decimal("0.01"),
        max_value=MAX_POINTS,
        decimal_places=2,
        help_text=_("For a penalty or a bonus. Winning a table is worth 1 point."),
    )

    def __init__(self, *args: Any, tournament: Tournament) -> None:
        super().__init__(*args)
        if tournament.system.shares_deals:
            by_deal = _("For a penalty or a bonus. Each deal is worth up to 1 point.")
            self.fields["points"].help_text = by_deal

    def clean(self) -> None:
        super().clean()
        needs_points = self.cleaned_data.get("sanction") in (self.PENALTY, self.BONUS)
        if needs_points and self.cleaned_data.get("points", 1) is None:
            self.add_error("points", ValidationError(_("Say how many points.")))

    def particulars(self) -> dict[str, Any]:
        sanction, points = self.cleaned_data["sanction"], self.cleaned_data["points"]
        if sanction == Ruling.Kind.DISQUALIFICATION:
            return {"kind": sanction}
        return {"kind": Ruling.Kind.POINTS, "points": points if sanction == self.BONUS else -points}


class ResultForm(ReasonForm):
    """Starts from the result as it stands."""

    def __init__(self, *args: Any, names: Sequence[str], results: Sequence[Result]) -> None:
        super().__init__(*args)
        self._names, self._results = names, results
        numbers = [(place, place) for place in range(1, len(names) + 1)]
        for chair, result in enumerate(results):
            self.fields[f"place_{chair}"] = forms.TypedChoiceField(
                label=_("Place"), choices=numbers, coerce=int, initial=result.place
            )
            self.fields[f"chips_{chair}"] = forms.IntegerField(
                label=_("net chips"),
                min_value=-MOST_CHIPS,
                max_value=MOST_CHIPS,
                initial=result.chips,
            )
            self.fields[f"absent_{chair}"] = forms.BooleanField(
                label=_("absent"), required=False, initial=result.absent
            )

    @property
    def chairs(self) -> list[tuple[str, list[forms.BoundField]]]:
        parts = ("place", "chips", "absent")
        return [(name, [self[f"{p}_{at}"] for p in parts]) for at, name in enumerate(self._names)]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        results = self.particulars()["results"]
        if sum(each["chips"] for each in results) > 0:
            raise ValidationError(_("The players cannot have won more chips than they lost."))
        standing = [{"place": r.place, "absent": r.absent, "chips": r.chips} for r in self._results]
        if results == standing:
            raise ValidationError(_("That is the result as it stands."))

    def particulars(self) -> dict[str, Any]:
        data, chairs = self.cleaned_data, range(len(self._names))
        # Put in the rules' own form: the absent come last, and 1, 1, 2 is 1, 1, 3.
        order = places([Finish(-data[f"place_{at}"], 0, data[f"absent_{at}"]) for at in chairs])
        results = [
            {"place": order[at], "absent": data[f"absent_{at}"], "chips": data[f"chips_{at}"]}
            for at in chairs
        ]
        return {"results": results}


class CallForm(forms.Form):
    text = forms.CharField(label=_("What is wrong?"), max_length=200, required=False)


class AnswerForm(forms.Form):
    answer = forms.CharField(
        label=_("Answer"), max_length=200, required=False, help_text=_("The player will see it.")
    )
