"""Takes out of a text whatever would open an account or show a card."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ObjectDoesNotExist
from django.db import IntegrityError, InterfaceError, OperationalError, ProgrammingError
from django.db.transaction import TransactionManagementError
from django.template import TemplateDoesNotExist
from django.urls import get_resolver

from gorbclub.config import environment

HIDDEN = "***"

# Errors that speak of the machine or the code. Any other may quote a value, such as a card.
_PLAIN_ERRORS = (
    ArithmeticError,
    AttributeError,
    ImportError,
    ImproperlyConfigured,
    IndexError,
    IntegrityError,
    InterfaceError,
    NameError,
    ObjectDoesNotExist,
    OSError,
    OperationalError,
    ProgrammingError,
    RuntimeError,
    TemplateDoesNotExist,
    TransactionManagementError,
    TypeError,
)
_PLAIN_ELSEWHERE = {"OperationalError", "RedisError"}  # by name: psycopg's, sqlite3's and kombu's

_SECRETS = re.compile(
    r"""
    (?<=://)[^\s/]+(?=@)                                # a name and password in an address
    | (?<=Bearer\ )\S+ | gorb_[\w-]{20,} | (?<=sessionid=)\w+ | (?<=password=)\S+
    | [0-9a-f]{32,}                                     # a seed or a digest
    | \b(?=[a-z]*[0-9])[a-z0-9]{32}\b                   # a session
    | \bCard\([^)]*\) | (?<![\w%])(?:10|[6-9TJQKA])[SHDC]\b
    """,
    re.VERBOSE,
)
_PATH = re.compile(r"""(?P<site>\w+://[^\s/]+|(?<![\w/.]))(?P<path>/(?P<first>[\w-]+)[^\s'"]*)""")


def redacted(text: str) -> str:
    for secret in _known_secrets():
        # Only as a whole word, or a weak password such as "club" would eat into other words.
        text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", HIDDEN, text)
    return _SECRETS.sub(HIDDEN, _PATH.sub(_if_ours, text))


def path(address: str) -> str:
    """Only numbers and the routes' own words are kept, so a new kind of link needs no rule."""
    words = route_words()
    return "/".join(
        part if part in words or re.fullmatch(r"[0-9]{0,9}", part) else HIDDEN
        for part in address.partition("?")[0].split("/")
    )


def error(raised: BaseException) -> str:
    kind = type(raised)
    is_plain = isinstance(raised, _PLAIN_ERRORS) or any(
        each.__name__ in _PLAIN_ELSEWHERE for each in kind.__mro__
    )
    # The first line only: PostgreSQL goes on to quote the whole row.
    said = str(raised).partition("\n")[0] if is_plain else ""
    return f"{kind.__qualname__}: {said}" if said else kind.__qualname__


@cache
def route_words() -> frozenset[str]:
    from gorbclub.urls import socket_patterns  # late: logging is set up before the apps are

    routes = _routes([*get_resolver().url_patterns, *socket_patterns])
    fixed = [re.sub(r"<[^>]*>", " ", route) for route in routes]
    words = {word for route in fixed for word in re.findall(r"[a-z][\w.-]+", route)}
    return frozenset(words | {"healthz", "metrics"})


def _routes(patterns: Iterable[Any]) -> Iterator[str]:
    for each in patterns:
        yield str(each.pattern)
        yield from _routes(getattr(each, "url_patterns", ()))


def _if_ours(found: re.Match[str]) -> str:
    """A file's path is left alone."""
    is_ours = apps.ready and found["first"] in route_words()
    return found["site"] + path(found["path"]) if is_ours else found[0]


def _known_secrets() -> list[str]:
    urls = settings.DATABASE_URL, settings.REDIS_URL, settings.EMAIL_URL
    secrets = {*environment.passwords_in(*urls), settings.METRICS_TOKEN}
    # The key is made on first use, which writing a line must not bring about.
    key = getattr(settings.SECRET_KEY, "_wrapped", settings.SECRET_KEY)
    return sorted((each for each in {*secrets, key} if each and type(each) is str), key=len)[::-1]
