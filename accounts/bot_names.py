"""The names of house bots. They are stored in English, which the API and spreadsheets keep."""

import re
from collections.abc import Iterator
from itertools import count

from django.db.models import Q

from accounts.names import MAX_LENGTH, name_key

_IN_RUSSIAN = {
    "Anton": "Антон",
    "Vera": "Вера",
    "Gleb": "Глеб",
    "Dina": "Дина",
    "Egor": "Егор",
    "Zoya": "Зоя",
    "Ilya": "Илья",
    "Kira": "Кира",
    "Lev": "Лев",
    "Mila": "Мила",
    "Oleg": "Олег",
}
_NAME = re.compile(rf"({'|'.join(_IN_RUSSIAN)})-bot( \d+)?")
_RUSSIAN_KEYS = {name_key(f"{name}-бот") for name in _IN_RUSSIAN.values()}


def endless() -> Iterator[str]:
    for lap in count(1):
        for name in _IN_RUSSIAN:
            yield f"{name}-bot" if lap == 1 else f"{name}-bot {lap}"


def in_russian(name: str) -> str:
    """A bot that an import named otherwise keeps that name."""
    found = _NAME.fullmatch(name)
    return f"{_IN_RUSSIAN[found[1]]}-бот{found[2] or ''}" if found else name


def looks_like_one(name: str) -> bool:
    """Whether this could pass for a bot's Russian name, which no stored key protects."""
    return name_key(name).partition(" ")[0] in _RUSSIAN_KEYS


def matching(text: str, prefix: str = "") -> Q:
    """A filter for the house bots whose Russian name has `text`. `prefix` leads to the player."""
    words, _space, lap = text.strip().partition(" ")
    ending = f"-bot {lap.strip()}".rstrip()
    found = Q(pk__in=[])
    for name in _IN_RUSSIAN:
        if name_key(words) in name_key(in_russian(f"{name}-bot")):
            found |= Q(**{f"{prefix}name__startswith": (name + ending)[:MAX_LENGTH]})
    return found & Q(**{f"{prefix}kind": "bot"})
