"""The form for a table's result, which players and the organizer share."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.in_person.figures import MAX_COUNT, Figures, Line
from tournaments.in_person.room import RoomTable

STACKS, PLACES = "stacks", "places"
IGNORED_FIELDS = {STACKS: ("place",), PLACES: ("stack", "bank", "tricks", "hands_won")}


class ResultForm(forms.Form):
    way = forms.ChoiceField(
        label=_("What to enter"),
        choices=[(STACKS, _("Final stacks")), (PLACES, _("Just places"))],
        initial=STACKS,
        widget=forms.RadioSelect,
    )

    def __init__(self, table: RoomTable, data: Any = None, start: Figures | None = None) -> None:
        """Fill the form in from `start`, or else from the table's latest scorecard."""
        start = start or (table.latest.card.figures if table.latest else None)
        initial = _initial(start) if start else {}
        # A live page preserves checkboxes by id, so the ids must differ from round to round.
        super().__init__(data, initial=initial, auto_id=f"match-{table.match.pk}-%s")
        self.table = table
        self.fields["bank"] = _number(gettext("Left in the bank"), table.chips, placeholder=0)
        places = [("", "–"), *((chair.number, chair.number) for chair in table.chairs)]
        for chair in table.chairs:
            own = {
                "stack": _number(gettext("Stack"), table.chips),
                "place": forms.TypedChoiceField(
                    label=gettext("Place"),
                    choices=places,
                    coerce=int,
                    empty_value=None,
                    required=False,
                ),
                "absent": forms.BooleanField(label=gettext("absent"), required=False),
                "tricks": _number(gettext("Tricks"), MAX_COUNT),
                "hands_won": _number(gettext("hands won"), MAX_COUNT),
            }
            for name, field in own.items():
                field.label = field.widget.attrs["aria-label"] = (
                    f"{chair.player.shown_name}: {field.label}"
                )
                self.fields[f"{name}-{chair.number}"] = field
        # The hidden half of the form is not read, so values left in it must not cause errors.
        for name, field in self.fields.items():
            if name.partition("-")[0] in IGNORED_FIELDS.get(self.data.get("way", ""), ()):
                field.validators = []

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"chair": chair} | {name: self[f"{name}-{chair.number}"] for name in asdict(Line())}
            for chair in self.table.chairs
        ]

    @property
    def has_tie_breaks(self) -> bool:
        return any(row["tricks"].value() or row["hands_won"].value() for row in self.rows())

    @property
    def figures(self) -> Figures:
        lines = (self._line(chair.number) for chair in self.table.chairs)
        bank = (self.cleaned_data["bank"] or 0) if self.cleaned_data["way"] == STACKS else None
        return Figures.of(lines, bank, self.table.tournament.stack)

    def _line(self, number: int) -> Line:
        given = {name: self.cleaned_data[f"{name}-{number}"] for name in asdict(Line())}
        given["hands_won"] = given["hands_won"] or 0
        return Line(**given)


class DecisionForm(ResultForm):
    """The organizer's version of the form."""

    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        required=False,
        help_text=_("Needed only to overrule a player or to settle a dispute."),
    )
    seen = forms.IntegerField(required=False)
    """The id of the latest scorecard that the page showed, or 0."""


def _number(label: str, most: int, **attrs: object) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", "autocomplete": "off", **attrs})
    return forms.IntegerField(
        label=label, required=False, min_value=0, max_value=most, widget=widget
    )


def _initial(figures: Figures) -> dict[str, Any]:
    values = {
        f"{name}-{number}": (value or None) if name == "hands_won" else value
        for number, line in enumerate(figures.lines, start=1)
        for name, value in asdict(line).items()
    }
    # Fill in places that follow from stacks too, for whoever switches to "Just places".
    values |= {f"place-{number}": place for number, place in enumerate(figures.places, start=1)}
    return values | {"way": STACKS if figures.has_stacks else PLACES, "bank": figures.bank}
