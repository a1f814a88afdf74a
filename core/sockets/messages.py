"""What sockets send and take, as JSON text."""

import json
from collections.abc import Container
from typing import TypeVar
from urllib.parse import parse_qs

import orjson
from django.conf import settings
from django.utils import translation
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refusal
from core.rate_limits import TooSoonRefusal
from core.sockets.layer import Message

T = TypeVar("T")

MAX_COMMAND_ID = 64


def encode(content: object) -> str:
    """Only for what the server has checked: it takes no lone surrogate or integer past 64 bits."""
    return orjson.dumps(content).decode()


def changed_push(version: int) -> Message:
    """A push that says only that the subject has changed."""
    return {"text": encode({"type": "changed", "version": version})}


def malformed() -> Refusal:
    """For what is not a JSON object with a known type and a usable id."""
    return Refusal("malformed", _("The server could not understand that message."))


def invalid(name: str) -> Refusal:
    return Refusal("invalid", format_lazy(_("The field “{name}” is wrong or missing."), name=name))


def in_language_of(query_string: bytes) -> translation.override:
    """The language that a socket's address asks for."""
    asked = parse_qs(query_string.decode("latin-1")).get("language", [""])[0]
    return translation.override(asked if asked in dict(settings.LANGUAGES) else "en")


def refused(command_id: str | None, refusal: Refusal, query_string: bytes) -> str:
    with in_language_of(query_string):
        answer: Message = {"type": "refused", "id": command_id, **refusal.as_json()}
    return encode(
        answer | {"retry_after": refusal.wait} if isinstance(refusal, TooSoonRefusal) else answer
    )


def parse(text: str | None) -> Message:
    quotas = settings.QUOTAS
    if not text or len(text) > quotas.socket_message_bytes:  # under a server without the limit
        raise malformed()
    try:
        command = json.loads(text)
    except (ValueError, RecursionError):
        raise malformed() from None
    if not isinstance(command, dict) or not isinstance(command.get("type"), str):
        raise malformed()
    most = quotas.socket_json_depth
    if text.count("{") + text.count("[") > most and _is_deeper(command, most):
        raise malformed()
    return command


def id_of(command: Message) -> str:
    value = command.get("id")
    # Printable, because it is stored and echoed: PostgreSQL takes no NUL, UTF-8 no surrogate.
    if not (isinstance(value, str) and 0 < len(value) <= MAX_COMMAND_ID and value.isprintable()):
        raise malformed()
    return value


def field(command: Message, name: str, kind: type[T], among: Container[T] | None = None) -> T:
    value = command.get(name)
    if type(value) is not kind or (among is not None and value not in among):
        raise invalid(name)
    return value


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inner)
