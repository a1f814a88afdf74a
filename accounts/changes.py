"""Old and new values, as an audit entry keeps them.

They are plain text, a line for each value, so that the log's search and the erasure of a name treat
them like any other text. Callers name each value that they log, so no secret gets in by default.
"""

from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Field, Model
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

NOTHING = "—"


class Change(NamedTuple):
    label: str
    old: str
    new: str


def write(*values: tuple[object, object, object]) -> str:
    """Return the text for these labels, old values and new values. Equal ones are left out."""
    changed = ((capfirst(str(label)), old, new) for label, old, new in values if old != new)
    return "\n".join("\t".join(map(_shown, each)) for each in changed)


def between(before: Model, after: Model, names: Iterable[str]) -> str:
    """Return the text for these fields of two copies of one row."""
    fields = {field.name: field for field in after._meta.fields}
    named = (fields[name] for name in names)
    return write(*((f.verbose_name, _value(before, f), _value(after, f)) for f in named))


def place(number: int | None, score: object = None) -> str:
    """Return a place as a value, with the points or chips that earned it."""
    words = _("place %(number)s") % {"number": number} if number else NOTHING
    return words if score is None else f"{words} ({score})"


def read(text: str) -> list[Change]:
    return [Change(*line.split("\t")) for line in text.splitlines()]


def _value(row: Model, field: "Field[object, object]") -> object:
    value = getattr(row, field.name)
    return str(dict(field.flatchoices).get(value, value)) if field.choices else value


def _shown(value: object) -> str:
    match value:
        case None:
            text = ""
        case bool():
            text = _("Yes") if value else _("No")
        case datetime():
            text = date_format(timezone.localtime(value), "j E Y, H:i")
        case date():
            text = date_format(value, "j E Y")
        case time():
            text = f"{value:%H:%M}"
        case Decimal():
            text = f"{value.normalize():f}"
        case _:
            text = str(value)
    return " ".join(text.split()) or NOTHING  # tabs and line breaks separate the values
