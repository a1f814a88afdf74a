"""Reads a number of chips as a spreadsheet in any country writes it."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from gorbclub.desk.spreadsheets.readers.sheets import Cell

MAX_CHIPS = 1_000_000_000
"""This is far above what a form may give, so that any exported wallet can be imported again."""

_OTHER_MARK = {".": ",", ",": "."}
_NUMBER = {
    decimal: re.compile(
        rf"([-+]?(?:\d+|(?!.*e)[1-9]\d{{0,2}}(?:[ '’{group}]\d{{3}})+))"
        rf"(?:[{decimal}](\d*))?(e[-+]?\d{{1,3}})?",
        re.ASCII | re.IGNORECASE,
    )
    for decimal, group in _OTHER_MARK.items()
}


def decimal_marks(column: Iterable[Cell], separator: str) -> set[str]:
    """Return the marks that may be this column's decimal point: the dot, the comma or both.

    The column's own numbers count for more than the file's separator.
    """
    proven: set[str] = set()
    whole: set[str] = set()
    for cell in column:
        if isinstance(cell, str) and ("," in cell or "." in cell):
            readings = _readings(cell)
            if len(readings) == 1:
                proven |= readings.keys()
            elif len(fitting := [mark for mark in readings if _is_whole(readings[mark])]) == 1:
                whole |= set(fitting)
    # Chips are whole, so 1,500 is not one and a half, unless the file's separator suggests decimal
    # commas.
    usual = {",": {"."}, ";": {","}}.get(separator, set())
    return proven or (usual | whole) or set(_OTHER_MARK)


def chips(cell: str | Decimal, marks: set[str]) -> int:
    amount = cell if isinstance(cell, Decimal) else _number(cell, marks)
    if not amount.is_finite() or amount > MAX_CHIPS:
        raise ValidationError(
            _("A member can start with at most %(most)d chips.") % {"most": MAX_CHIPS}
        )
    if amount < 0:
        raise ValidationError(_("A member cannot start with fewer than 0 chips."))
    if not _is_whole(amount):
        raise ValidationError(_("Chips are counted in whole numbers."))
    return int(amount)


def _number(text: str, marks: set[str]) -> Decimal:
    readings = _readings(text)
    if not readings:
        raise ValidationError(_("This is not a number. Write it like 1500, or leave it empty."))
    values = set(readings.values())
    if len(values) == 1:
        return values.pop()
    larger = max(values, key=abs)
    if {readings[mark] for mark in marks} == {larger}:
        return larger
    smaller = min(values, key=abs)
    message = _("This could be %(one)s or %(other)s. Write it with digits alone.")
    raise ValidationError(message % {"one": int(larger), "other": f"{smaller.normalize():f}"})


def _readings(text: str) -> dict[str, Decimal]:
    """Return the number that the text means with each possible decimal point."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")[:100]
    return {
        mark: Decimal(f"{re.sub('[^-0-9]', '', found[1])}.{found[2] or 0}{found[3] or ''}")
        for mark, pattern in _NUMBER.items()
        if (found := pattern.fullmatch(text))
    }


def _is_whole(amount: Decimal) -> bool:
    return amount == amount.to_integral_value()
