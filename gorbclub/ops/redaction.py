"""Keeps out of the log whatever would open an account or show a card."""

import logging
import re
import traceback
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cache
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ObjectDoesNotExist
from django.db import IntegrityError, InterfaceError, OperationalError, ProgrammingError
from django.db.transaction import TransactionManagementError
from django.template import TemplateDoesNotExist
from django.urls import get_resolver

from gorbclub.config import data_dir, environment

HIDDEN = "***"
MAX_LINE_LENGTH = 2000

# These errors describe the machine or the code. Any other may quote a value, such as a card.
_SAFE_ERRORS = (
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
_SAFE_ERROR_NAMES = {"OperationalError", "RedisError"}  # psycopg's, sqlite3's, kombu's and redis's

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


class RedactionFilter(logging.Filter):
    """Gives each record a safe message, `redacted`, and a safe traceback, `exc_text`.

    Line breaks and control characters are escaped and tracebacks are indented, so that nobody's
    text can forge a line.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        raised = record.exc_info[1] if record.exc_info else None
        try:
            record.redacted = _one_line(_message(record, raised))
            record.exc_text = "\n".join(f"  {line}" for line in _traceback(raised))
        except Exception:  # such as arguments that do not fit the message
            record.msg = record.redacted = f"A line from {record.pathname}:{record.lineno} was lost"
            record.args = record.exc_text = None
        if not record.exc_text:
            record.exc_info = None  # or the formatter would write a traceback of its own
        record.stack_info = None
        return True


def redacted(text: str) -> str:
    """Hide the club's own secrets, and anything that looks like a secret, a link or a card."""
    urls = settings.DATABASE_URL, settings.REDIS_URL, settings.EMAIL_URL
    secrets = {*environment.passwords_in(*urls), *data_dir.loaded_keys, settings.METRICS_TOKEN}
    if type(settings.SECRET_KEY) is str:  # reading a lazy key could create one
        secrets.add(settings.SECRET_KEY)
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        # Only as a whole word, or a weak password such as "club" would eat into other words.
        text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", HIDDEN, text)
    return _SECRETS.sub(HIDDEN, _PATH.sub(_redact_if_a_route, text))


def path(address: str) -> str:
    """Keep only numbers and the routes' own words, so that a new kind of link needs no rule."""
    words = route_words()
    return "/".join(
        part if part in words or re.fullmatch(r"[0-9]{0,9}", part) else HIDDEN
        for part in address.partition("?")[0].split("/")
    )


@cache
def route_words() -> frozenset[str]:
    from gorbclub.urls import socket_patterns  # late: logging is set up before the apps are

    routes = _routes([*get_resolver().url_patterns, *socket_patterns])
    fixed = [re.sub(r"<[^>]*>", " ", route) for route in routes]
    words = {word for route in fixed for word in re.findall(r"[a-z][\w.-]+", route)}
    return frozenset(words | {"healthz", "metrics"})


def redact_daphne_access_log() -> None:
    """Patch a bare Daphne, which prints every URL without `logging` and has no hook for it."""
    from daphne.access import AccessLogGenerator

    write: Any = AccessLogGenerator.write_entry

    def write_entry(self: Any, host: str, date: Any, request: str, **details: Any) -> None:
        method, _, address = request.partition(" ")
        write(self, host, date, f"{method} {path(address)}", **details)

    AccessLogGenerator.write_entry = write_entry  # type: ignore[assignment,method-assign]


def _message(record: logging.LogRecord, raised: BaseException | None) -> str:
    record = copy(record)
    if isinstance(record.args, tuple):
        record.args = tuple(map(_describe, record.args))
    record.msg = _describe(record.msg)
    text = record.getMessage()
    if raised is not None:  # Celery and asyncio quote it in the message
        text = text.replace(repr(raised), _describe(raised))
    if asked := getattr(getattr(record, "request", None), "path", None):
        for spelling in (asked, asked.encode("unicode_escape").decode()):
            text = text.replace(spelling, path(asked))
    task = getattr(record, "data", None)  # Celery names a failed task, but not its argument
    arguments = str(task.get("args")) if isinstance(task, dict) else ""
    if number := re.fullmatch(r"[(\[](\d+),?[)\]]", arguments):
        text += f" (for number {number[1]})"
    return text


def _traceback(raised: BaseException | None) -> Iterator[str]:
    """Yield the lines for an error and its causes, with source code but no values."""
    chain: list[BaseException] = []
    while raised is not None and raised not in chain:
        chain.append(raised)
        raised = raised.__cause__ or (None if raised.__suppress_context__ else raised.__context__)
    for each in reversed(chain):
        yield "Traceback (most recent call last):"
        yield from "".join(traceback.format_tb(each.__traceback__)).splitlines()
        yield _one_line(_describe(each))


def _describe(value: Any) -> Any:
    """Reduce an error to its class and, if that is safe, its message. Leave other values alone."""
    if not isinstance(value, BaseException):
        return value
    kind = type(value)
    names = {each.__name__ for each in kind.__mro__}
    is_safe = isinstance(value, _SAFE_ERRORS) or names & _SAFE_ERROR_NAMES
    # Only the first line is kept, because PostgreSQL goes on to quote the whole row.
    message = str(value).partition("\n")[0] if is_safe else ""
    return f"{kind.__qualname__}: {message}" if message else kind.__qualname__


def _one_line(text: str) -> str:
    text = redacted(text[: MAX_LINE_LENGTH * 2])[:MAX_LINE_LENGTH]
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _routes(patterns: Iterable[Any]) -> Iterator[str]:
    for each in patterns:
        yield str(each.pattern)
        yield from _routes(getattr(each, "url_patterns", ()))


def _redact_if_a_route(found: re.Match[str]) -> str:
    """Redact one of the club's URLs, but leave a file's path alone."""
    is_route = apps.ready and found["first"] in route_words()
    return found["site"] + path(found["path"]) if is_route else found[0]
