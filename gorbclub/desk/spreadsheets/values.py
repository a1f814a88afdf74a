"""Parses the cells of a member's row. Each function raises `ValidationError` for a bad value."""

import re
from contextlib import suppress
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from accounts import names
from gorbclub.desk.spreadsheets.escaping import unguard
from gorbclub.desk.spreadsheets.readers.sheets import Cell, as_text

_MAX_EMAIL = 254
_EXCEL_ERROR = re.compile(r"#(?:N/A|Н/Д|GETTING_DATA|[A-ZА-Я/0]+[!?]|#+)")
_LOST_LETTERS = re.compile(r"\ufffd|\?\?|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DASHES = {"-", "–", "—"}
_YES = {"yes", "y", "true", "1", "+", "bot", "да", "истина", "бот"}
_NO = {"no", "n", "false", "0", "нет", "ложь", *_DASHES}


def unspoilt(cell: Cell) -> str | Decimal:
    """Return what was typed into the cell, unless Excel or a wrong encoding has spoilt it."""
    if isinstance(cell, Decimal):
        return cell
    if not isinstance(cell, str):
        raise ValidationError(_("Excel has made a date of this. Type the value in its place."))
    if _EXCEL_ERROR.fullmatch(cell):
        raise ValidationError(_("This is an error from Excel. Type the value in its place."))
    if _is_garbled(cell):
        raise ValidationError(
            _(
                "Letters were lost or garbled when the file was saved."
                " Type them again, or save the original as xlsx."
            )
        )
    kept = re.fullmatch(r'="(\d+)"', cell)  # how other programs keep the zeros of 007
    return kept[1] if kept else unguard(cell)


def _is_garbled(text: str) -> bool:
    """Whether letters were lost, or UTF-8 was opened in a Windows encoding and saved again."""
    if _LOST_LETTERS.search(text):
        return True
    if len(text) > 3 and not text.isascii():
        for encoding in ("cp1251", "cp1252"):
            with suppress(UnicodeError):
                return bool(re.search("[À-ÿЁА-яё]", text.encode(encoding).decode()))
    return False


def name(cell: str | Decimal) -> str:
    return _within(as_text(cell).strip(), names.MAX_FULL_LENGTH)


def username(cell: str | Decimal) -> str:
    text = _within(names.tidy(as_text(cell)), names.MAX_LENGTH)
    names.validate_name(text)
    return text


def email(cell: str | Decimal) -> str:
    """Return the first address, in lower case for allauth. Google Contacts joins them with :::."""
    text = as_text(cell).lower().removeprefix("mailto:").partition(" ::: ")[0]
    if text in _DASHES:
        return ""
    validate_email(_within(text, _MAX_EMAIL))
    return text


def yes_or_no(cell: str | Decimal) -> bool:
    word = as_text(cell.normalize() if isinstance(cell, Decimal) else cell).strip().casefold()
    if word not in _YES | _NO:
        raise ValidationError(_("Write yes or no, or leave the cell empty."))
    return word in _YES


def _within(text: str, most: int) -> str:
    if len(text) > most:
        message = _("This is too long. The most characters: %(most)d.")
        raise ValidationError(message % {"most": most})
    return text
