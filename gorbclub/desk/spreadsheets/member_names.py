"""Builds a full name from its parts, and a username from a full name."""

import re

from accounts import names

_LOOSE_MARK = re.compile("[\u0300-\u036f]")
"""Matches a combining accent that forms no letter, such as a stress mark."""
_PATRONYMIC = re.compile(r"\w+(?:[ое]вич|ьич|[ое]вна|ична|[oe]vich|[oe]vna)", re.IGNORECASE)


def full_name(whole: str, first: str, patronymic: str, surname: str) -> str:
    """Join the parts of a name without repeating any.

    Address books give a name both whole and in parts, and some sheets give it whole beside a
    surname.
    """
    if whole and (_has(whole, surname) if surname else first or not patronymic):
        return whole
    name = first or whole
    if surname and name != surname and _has(name, surname) and not _has(surname, name):
        return name
    if patronymic and name != patronymic and _has(name, patronymic):
        patronymic = ""
    return " ".join(filter(None, (name, patronymic, surname)))


def _has(name: str, part: str) -> bool:
    return set(_words(part.casefold())) <= set(_words(name.casefold()))


def usernames(name: str, surname: str = "") -> list[str]:
    """Return possible usernames for a full name, the best first. The others are for namesakes.

    The username is the name without forbidden characters or, if that is too long, a short form.
    """
    words = _words(name)
    if len(" ".join(words)) <= names.MAX_LENGTH:
        return [" ".join(words)]
    family = _words(surname)
    is_known = bool(family) or (len(words) == 3 and bool(_PATRONYMIC.fullmatch(words[1])))
    family = family or (words[:1] if _PATRONYMIC.fullmatch(words[-1]) else words[-1:])
    given = [word for word in words if word not in family and word[0].isalnum()]
    with_surname = _with_surname(given, " ".join(family))
    # This form is always offered, so that members who were imported under it are recognized.
    initialled = _with_initials(words)
    forms = [*with_surname, initialled] if is_known else [initialled, *with_surname]
    return list(dict.fromkeys(forms))


def _words(name: str) -> list[str]:
    bare = re.sub(
        r"[^\w .-]", " ", _LOOSE_MARK.sub("", names.without_apostrophes(names.tidy(name)))
    )
    return bare.lstrip(" ._-").split()


def _with_surname(given: list[str], surname: str) -> list[str]:
    if not given:
        return []
    first, initials = given[0], "".join(f"{word[0]}." for word in given[1:])
    beginnings = [
        first,
        f"{first} {initials}".strip(),
        f"{first[0]}.",
        f"{first[0]}.{initials}",
        *(f"{first[:length]}." for length in range(2, len(first) - 1)),
    ]
    forms = (f"{beginning} {surname}" for beginning in beginnings)
    return [form for form in forms if len(form) <= names.MAX_LENGTH]


def _with_initials(words: list[str]) -> str:
    words = list(words)
    for at in reversed(range(1, len(words))):
        if len(" ".join(words)) > names.MAX_LENGTH:
            words[at] = f"{words[at][0]}."
    return " ".join(words)[: names.MAX_LENGTH].strip()
