"""Short ways to declare what is sent and answered, and the shapes that many routes share."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import Player
from realtime.messages import MAX_COMMAND_ID

MOST_ID = 10**18


class Shape(serializers.Serializer[Any]):
    pass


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
    return serializers.ChoiceField(plain, help_text=about, allow_null=null, **more)


def several(child: Any, about: str | None = None, **more: Any) -> serializers.ListField:
    return serializers.ListField(child=child, help_text=about, **more)


def an_id(about: str | None = None, **more: Any) -> serializers.IntegerField:
    return whole(about, min_value=1, max_value=MOST_ID, **more)


def command_id(**more: Any) -> serializers.CharField:
    about = "Yours, and new for each command. One that is sent again is done once."
    return text(about, max_length=MAX_COMMAND_ID, trim_whitespace=False, **more)


@extend_schema_field(int)
class IdFilter(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, min_value=1, max_value=MOST_ID, **kwargs)


def from_or_until(field: str, lookup: str) -> Any:
    """A moment at either end of the calendar could not be turned into UTC."""
    first, last = (datetime(year, 1, 1, tzinfo=UTC) for year in (1970, 9000))
    limits = [MinValueValidator(first), MaxValueValidator(last)]
    return filters.IsoDateTimeFilter(field, lookup, validators=limits)


class PlayerName(Shape):
    id = whole()
    name = text()
    kind = one_of(Player.Kind, "`program` is a member's own bot, and `bot` the club's.")
    bot = flag("Of either kind.", source="is_labelled_bot")


class TournamentName(Shape):
    id = whole()
    name = text()
    starts_at = moment()
