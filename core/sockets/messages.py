"""Encodes the JSON messages that sockets send, and validates those that they receive."""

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
    """Encode checked content. It fails on a lone surrogate or an integer of over 64 bits."""
    return orjson.dumps(content).decode()


def changed_push(version: int) -> Message:
    """A push that says only that the subject has changed."""
    return {"text": encode({"type": "changed", "version": version})}


def malformed() -> Refusal:
    """The refusal for a message that is not a JSON object with a known type and a usable id."""
    return Refusal("malformed", _("The server could not understand that message."))


def invalid(name: str) -> Refusal:
    """The refusal for a command with a wrong or missing field."""
    return Refusal("invalid", format_lazy(_("The field “{name}” is wrong or missing."), name=name))


def in_language_of(query_string: bytes) -> translation.override:
    """A context manager that activates the language in a socket's `?language=`, or English."""
    asked = parse_qs(query_string.decode("latin-1")).get("language", [""])[0]
    return translation.override(asked if asked in dict(settings.LANGUAGES) else "en")


def refused(command_id: str | None, refusal: Refusal, query_string: bytes) -> str:
    """The frame that tells a client that its command was refused."""
    with in_language_of(query_string):
        answer: Message = {"type": "refused", "id": command_id, **refusal.as_json()}
    return encode(
        answer | {"retry_after": refusal.wait} if isinstance(refusal, TooSoonRefusal) else answer
    )


def parse(text: str | None) -> Message:
    """Decode a client's frame into a command, or raise the `malformed` refusal."""
    quotas = settings.QUOTAS
    # Our own servers refuse a longer message before it gets here, but another server may not.
    if not text or len(text) > quotas.socket_message_bytes:
        raise malformed()
    try:
        command = json.loads(text)
    except (ValueError, RecursionError):
        raise malformed() from None
    if not isinstance(command, dict) or not isinstance(command.get("type"), str):
        raise malformed()
    max_depth = quotas.socket_json_depth
    if text.count("{") + text.count("[") > max_depth and _is_deeper(command, max_depth):
        raise malformed()
    return command


def command_id_of(command: Message) -> str:
    value = command.get("id")
    # The id is stored and echoed. PostgreSQL refuses a NUL, and UTF-8 a lone surrogate.
    if not (isinstance(value, str) and 0 < len(value) <= MAX_COMMAND_ID and value.isprintable()):
        raise malformed()
    return value


def field(command: Message, name: str, kind: type[T], among: Container[T] | None = None) -> T:
    """Return a field of a command. It must have exactly this type, and be in `among` if given."""
    value = command.get(name)
    if type(value) is not kind or (among is not None and value not in among):
        raise invalid(name)
    return value


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inner)
