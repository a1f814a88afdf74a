"""Cleans and validates the text of a chat message."""

import unicodedata

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refusal

MAX_LENGTH = 300
MAX_STACKED_MARKS = 3
"""Combining marks on one letter: enough for any alphabet, but too few to cover other lines."""

_JOINERS = "\u200c\u200d"  # emoji and some scripts need them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that draw nothing


def clean_text(typed: str) -> str:
    """Return the text as one line, or refuse it if it is empty or too long.

    Characters that a database would refuse, or that could disguise the text, are removed.
    """
    kept, marks = [], 0
    for char in unicodedata.normalize("NFC", typed):
        category = unicodedata.category(char)
        if char.isspace() or char in _BLANKS:
            char = " "
        elif category in ("Cc", "Cf", "Cs") and char not in _JOINERS:
            continue
        marks = marks + 1 if category in ("Mn", "Me", "Cf") else 0
        if marks <= MAX_STACKED_MARKS:
            kept.append(char)
    text = " ".join("".join(kept).split())

    if all(unicodedata.category(char)[0] in "MZ" or char in _JOINERS for char in text):
        raise Refusal("message_empty", _("Write something first."))
    if len(text) > MAX_LENGTH:
        too_long = _("That is too long. The limit is {most} characters.")
        raise Refusal("message_too_long", format_lazy(too_long, most=MAX_LENGTH))
    return text
