"""Short ways to declare the fields of what is sent and answered."""

from collections.abc import Iterable
from typing import Any, NoReturn

from django.utils.translation import gettext as _
from rest_framework import serializers

from core.sockets.messages import MAX_COMMAND_ID
from gorbclub.middleware.url_limits import MOST_DIGITS

MAX_ID = 10**MOST_DIGITS


class OneOf(serializers.ChoiceField):
    def fail(self, key: str, **details: Any) -> NoReturn:
        if key != "invalid_choice":
            super().fail(key, **details)
        choices = ", ".join(map(str, self.choices))
        raise serializers.ValidationError(_("Choose one of: %(choices)s.") % {"choices": choices})


def whole(about: str | None = None, null: bool = False, **more: Any) -> serializers.IntegerField:
    return serializers.IntegerField(help_text=about, allow_null=null, **more)


def real(about: str | None = None, null: bool = False, **more: Any) -> serializers.FloatField:
    return serializers.FloatField(help_text=about, allow_null=null, **more)


def flag(about: str | None = None, **more: Any) -> serializers.BooleanField:
    return serializers.BooleanField(help_text=about, **more)


def text(about: str | None = None, null: bool = False, **more: Any) -> serializers.CharField:
    return serializers.CharField(help_text=about, allow_null=null, **more)


def moment(about: str | None = None, null: bool = False, **more: Any) -> serializers.DateTimeField:
    return serializers.DateTimeField(help_text=about, allow_null=null, **more)


def one_of(
    choices: Iterable[Any], about: str | None = None, null: bool = False, **more: Any
) -> serializers.ChoiceField:
    plain = [getattr(each, "value", each) for each in choices]
    return OneOf(plain, help_text=about, allow_null=null, **more)


def several(child: Any, about: str | None = None, **more: Any) -> serializers.ListField:
    return serializers.ListField(child=child, help_text=about, **more)


def an_id(about: str | None = None, **more: Any) -> serializers.IntegerField:
    return whole(about, min_value=1, max_value=MAX_ID, **more)


def _printable(sent: str) -> None:
    """As on a socket, which shares these ids."""
    if not sent.isprintable():
        raise serializers.ValidationError(_("Use only printable characters."))


def command_id(**more: Any) -> serializers.CharField:
    about = "Yours, and new for each command. One that is sent again is done once."
    return text(
        about, max_length=MAX_COMMAND_ID, trim_whitespace=False, validators=[_printable], **more
    )
