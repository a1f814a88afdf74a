"""Slow, normal or fast, which the settings form offers for a table's three pauses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import pgettext_lazy

from games.models import Pace


class Pauses(NamedTuple):
    trick_pause_ms: int
    hand_pause_ms: int
    bot_pause_ms: int

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Pauses":
        return cls._make(settings[name] for name in cls._fields)

    def __str__(self) -> str:
        return "-".join(map(str, self))


_FIELDS = {field.name: field for field in Pace._meta.fields}
SPEEDS = {
    Pauses(2500, 8000, 1400): pgettext_lazy("a speed", "Slow"),
    Pauses._make(_FIELDS[name].default for name in Pauses._fields): pgettext_lazy(
        "a speed", "Normal"
    ),
    Pauses(900, 3000, 400): pgettext_lazy("a speed", "Fast"),
}
OWN = pgettext_lazy("a speed", "Custom")


class SpeedField(forms.ChoiceField):
    """A choice's value spells out its pauses, so that pauses that are no speed's can be kept."""

    def offer(self, *others: object) -> None:
        """Offer the three speeds, and whichever of `others` are valid pauses of another length."""
        own = {pauses: OWN for each in others if (pauses := _parse(str(each)))}
        labels = SPEEDS | {pauses: label for pauses, label in own.items() if pauses not in SPEEDS}
        self.choices = [(str(pauses), label) for pauses, label in labels.items()]

    def clean(self, value: Any) -> Pauses | None:
        return _parse(super().clean(value))


def _parse(text: str) -> Pauses | None:
    try:
        numbers = zip(Pauses._fields, text.split("-"), strict=True)
        return Pauses._make(_FIELDS[name].clean(number, None) for name, number in numbers)
    except (ValueError, ValidationError):
        return None
