"""Serializer fields that add something to DRF's own."""

from collections.abc import Iterable
from typing import Any, NoReturn

from django.utils.translation import gettext as _
from rest_framework import fields
from rest_framework.exceptions import ValidationError

from core.sockets.messages import MAX_COMMAND_ID

MAX_ID = 10**18
"""SQLite cannot look up a number that does not fit in 64 bits."""


class ChoiceField(fields.ChoiceField):
    """Takes an enum or any iterable of values, and lists them when it rejects one."""

    def __init__(self, choices: Iterable[Any], **kwargs: Any) -> None:
        super().__init__([getattr(each, "value", each) for each in choices], **kwargs)

    def fail(self, key: str, **kwargs: Any) -> NoReturn:
        if key != "invalid_choice":
            super().fail(key, **kwargs)
        choices = ", ".join(map(str, self.choices))
        raise ValidationError(_("Choose one of: %(choices)s.") % {"choices": choices})


class IdField(fields.IntegerField):
    """A primary key that the caller sends."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **kwargs)


class CommandIdField(fields.CharField):
    """The caller's id for a command. Sockets share these ids, so the limits are the same."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            help_text="An id of your choice, new for each command. A repeat is done only once.",
            max_length=MAX_COMMAND_ID,
            trim_whitespace=False,
            validators=[_validate_printable],
            **kwargs,
        )


def _validate_printable(value: str) -> None:
    if not value.isprintable():
        raise ValidationError(_("Use only printable characters."))
