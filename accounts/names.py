"""Which names are allowed, and when two of them are the same name."""

import glob
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Lookup, Q
from django.db.models.lookups import Regex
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


def matching(search: str) -> Q:
    """Members whose name holds the search, or whose full name holds its words in any order."""
    in_full_name = Q(*map(full_name_has, search.split()[:5]))
    return Q(player__key__contains=name_key(search)) | in_full_name


def full_name_has(text: str) -> Q:
    # Nothing longer could match, and SQLite refuses a very long pattern.
    return Q(_HasInAnyCase(F("full_name"), text[: MAX_FULL_LENGTH + 1]))


class _HasInAnyCase(Lookup):  # type: ignore[type-arg]
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        return compiler.compile(Regex(self.lhs, in_any_case(self.rhs)))

    def as_sqlite(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        """Its REGEXP would call into Python for every row."""
        column, values = self.process_lhs(compiler, connection)
        return f"{column} GLOB %s", [*values, f"*{in_any_case(self.rhs, glob.escape)}*"]


def in_any_case(text: str, escape: Callable[[str], str] = re.escape) -> str:
    """A regular expression for `text`. Spelled out, since a database may fold only ASCII."""

    def either(letter: str) -> str:
        if letter in "еёЕЁ":
            return "[еёЕЁ]"
        return f"[{letter}{letter.swapcase()[0]}]" if letter.isalpha() else escape(letter)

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
