"""Which names are allowed, and when two of them are the same name."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

MAX_LENGTH = 24
MAX_FULL_LENGTH = 150

# Only Latin and Cyrillic are allowed, which keeps the list of look-alikes short.
_LETTERS = "A-Za-zÀ-ÖØ-öø-žЀ-џҐґҒғҖҗҚқҢңҮүҰұҺһӘәӨө"
_NAME = re.compile(f"[{_LETTERS}0-9][{_LETTERS}0-9 ._-]+")

# A pair is here if it looks alike in either case: Н is H, so н is h.
_LOOK_ALIKES = {
    "a": "а",
    "b": "вь",
    "c": "с",
    "e": "еёë",
    "h": "нһ",
    "i": "іıl1",
    "j": "ј",
    "k": "кĸ",
    "m": "м",
    "o": "о0",
    "p": "р",
    "s": "ѕ",
    "t": "т",
    "x": "х",
    "y": "уү",
    "è": "ѐ",
    "ï": "ї",
    "đ": "ð",
    "з": "3",
}
_FOLD = {ord(twin): letter for letter, twins in _LOOK_ALIKES.items() for twin in twins}


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Equal for names that differ only by case or by look-alike letters.

    It is stored, because SQLite folds case in ASCII only.
    """
    return tidy(name).casefold().translate(_FOLD)


def fingerprint(key: str) -> str:
    """Recognizes a `name_key` without keeping it. Testing a guess takes the club's secret key."""
    return salted_hmac("former name", key, algorithm="sha256").hexdigest()


def in_full_name(search: str) -> Q:
    """Every word, in any order."""
    return Q(*(Q(full_name__regex=in_any_case(word)) for word in search.split()[:5]))


def in_any_case(text: str) -> str:
    """A regular expression for `text`. Spelled out, since a database may fold only ASCII."""

    def either(letter: str) -> str:
        if letter in "еёЕЁ":
            return "[еёЕЁ]"
        return f"[{letter}{letter.swapcase()[0]}]" if letter.isalpha() else re.escape(letter)

    return "".join(map(either, text))


def validate_name(name: str) -> None:
    if not _NAME.fullmatch(tidy(name)):
        raise ValidationError(
            _(
                "Use two or more Russian or Latin letters or digits."
                " Spaces, dots, hyphens and underscores may follow the first."
            ),
            code="invalid",
        )


validators = [validate_name]
