"""Dictionary order for names, the same in Python, SQLite and PostgreSQL in any locale."""

import string
import unicodedata
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BinaryField, Func, Model, TextField, Value
from django.db.models.functions import Collate

_RUSSIAN = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
# Letters that Unicode does not decompose, each with the letter that it sorts as.
_FILED_UNDER = dict(zip("æðøđħıłœßəґғєәҗіїқңөўүұһ", "adodhiloseггеажиикноууух", strict=True))

RARER_LATIN = "Əə" + "".join(
    letter
    for letter in map(chr, [*range(0x180, 0x250), *range(0x1E00, 0x1F00)])
    if unicodedata.normalize("NFD", letter)[0] in string.ascii_letters
)
"""The accented Latin letters beyond ž, as in Romanian and Vietnamese, and ə."""


def _filed_under(letter: str) -> str:
    small = letter.lower()[0]
    if small in _RUSSIAN:  # й is a letter of its own, though ё goes with е
        return small
    return _FILED_UNDER.get(small) or unicodedata.normalize("NFD", small)[0]


# Common letters come first, since PostgreSQL's TRANSLATE scans this list for every character of a
# name, and to its end for a character that is not listed.
_COMMON = f" {_RUSSIAN}{string.ascii_letters}{string.digits}.-_"
_OTHERS = "".join(map(chr, [*range(0x400, 0x500), *range(0xC0, 0x180)])) + RARER_LATIN
_LETTERS = dict.fromkeys(_COMMON + _OTHERS)
_FROM, _TO = "".join(_LETTERS), "".join(map(_filed_under, _LETTERS))
_FOLD = str.maketrans(_FROM, _TO)


def alphabetical(name: str) -> str:
    """A key to sort by: case is ignored, ё goes with е and é with e. Latin comes first."""
    return name.translate(_FOLD)


class Alphabetical(Func):
    """`alphabetical` as a database function, for `order_by`."""

    function = "ALPHABETICAL"
    arity = 1
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        [name] = self.get_source_expressions()
        folded = Func(name, Value(_FROM), Value(_TO), function="TRANSLATE")
        return compiler.compile(Collate(folded, "C"))


class AlphabeticalKey(BinaryField):  # type: ignore[type-arg]
    """Stores `alphabetical` of its row's `name`, so that an index can hold a long list in order.

    It is bytes, which every database compares alike whatever its locale.
    """

    def pre_save(self, model_instance: Model, add: bool) -> bytes:
        key = alphabetical(vars(model_instance)["name"]).encode()
        setattr(model_instance, self.attname, key)
        return key


def register_sqlite_function(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            Alphabetical.function, 1, lambda name: name and alphabetical(name), deterministic=True
        )
