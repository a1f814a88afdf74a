"""Which names are allowed, and when two of them are the same name."""

import glob
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, F, Lookup, Q, Value
from django.db.models.functions import Replace
from django.db.models.lookups import Exact, Regex
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.alphabet import RARER_LATIN

MAX_LENGTH = 24
MAX_FULL_LENGTH = 150

# Only Latin and Cyrillic are allowed, which keeps the list of look-alikes short.
_LETTERS = "A-Za-zÀ-ÖØ-öø-žЀ-џҐґҒғҖҗҚқҢңҮүҰұҺһӘәӨө" + RARER_LATIN
_NAME = re.compile(f"[{_LETTERS}0-9][{_LETTERS}0-9 ._-]+")

# A pair is listed if it looks alike in either case: Н looks like H, so н counts as h. Keys are
# stored, so a newly allowed letter must go on the right, where it changes no existing key.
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
    "ş": "ș",
    "ţ": "ț",
    "з": "3",
    "ќ": "ḱ",
    "ә": "ə",
}
_FOLD = {ord(twin): letter for letter, twins in _LOOK_ALIKES.items() for twin in twins}

_APOSTROPHES = "'’‘ʼ`´"
"""Phones and word processors each type a different apostrophe."""
_SEPARATORS = " ._-"


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """A key that is equal for names that differ only by case or by look-alike letters.

    It is stored, because SQLite folds case in ASCII only.
    """
    return tidy(name).casefold().translate(_FOLD)


def resembling(name: str, field: str = "key") -> Exact:  # type: ignore[type-arg]
    """A filter for stored keys that only spaces or punctuation set apart from this name's."""
    bare: F | Expression = F(field)
    key = name_key(name)
    for mark in _SEPARATORS:
        bare, key = Replace(bare, Value(mark)), key.replace(mark, "")
    return Exact(bare, key)


def fingerprint(key: str) -> str:
    """A keyed hash of a `name_key`, which is all that is kept of a closed account's name.

    It lets an import leave that person out. Testing a guess takes the club's secret key, so the
    club forgets these names if that key changes.
    """
    return salted_hmac("former name", key, algorithm="sha256").hexdigest()


def without_apostrophes(text: str) -> str:
    """A player's name cannot have an apostrophe, so O'Neil plays as ONeil."""
    return re.sub(f"[{_APOSTROPHES}]", "", text)


def matching(search: str) -> Q:
    """A filter for members by name, by the words of their full name in any order, or by email.

    Only organizers may use it, since other members must not learn full names or addresses.
    """
    words = unicodedata.normalize("NFC", search).split()[:5]
    key = name_key(without_apostrophes(search) or search)
    return Q(player__key__contains=key) | Q(*map(full_name_has, words)) | _email_has(search.strip())


def _email_has(text: str) -> Q:
    """Match from the start unless the text looks like an address: "ma" is in every gmail.com."""
    text = text[:255].lower()  # SQLite refuses a very long pattern, and folds only ASCII
    return Q(email__icontains=text) if re.search(r"@|\.\w", text) else Q(email__istartswith=text)


def full_name_has(text: str) -> Q:
    return has_in_any_case("full_name", text)


def has_in_any_case(field: str, text: str) -> Q:
    # No name is longer, and SQLite refuses a very long pattern.
    return Q(_HasInAnyCase(F(field), text[: MAX_FULL_LENGTH + 1]))


class _HasInAnyCase(Lookup):  # type: ignore[type-arg]
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        return compiler.compile(Regex(self.lhs, in_any_case(self.rhs)))

    def as_sqlite(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        """Use GLOB, since SQLite's REGEXP would call into Python for every row."""
        column, values = self.process_lhs(compiler, connection)
        return f"{column} GLOB %s", [*values, f"*{in_any_case(self.rhs, glob.escape)}*"]


def in_any_case(text: str, escape: Callable[[str], str] = re.escape) -> str:
    """A pattern for `text` that spells out both cases, since a database may fold only ASCII."""

    def either(letter: str) -> str:
        if letter in "еёЕЁ":
            return "[еёЕЁ]"
        if letter in _APOSTROPHES:
            return f"[{_APOSTROPHES}]"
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


def cleaned(typed: str) -> str:
    """The tidy form of a valid name. Tidying comes first, since it can lengthen a name."""
    name = tidy(typed)
    MaxLengthValidator(MAX_LENGTH)(name)
    validate_name(name)
    return name
