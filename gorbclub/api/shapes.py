"""Short ways to declare what is sent and answered, and the shapes that many routes share."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, NoReturn

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _
from django_filters import fields as filter_fields
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import Player
from realtime.messages import MAX_COMMAND_ID

MOST_ID = 10**18
MOST_ECHOED = 60


class Shape(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """A misspelt field would otherwise get its default, and a buy-in be paid on those terms."""
        known = {*self.fields, "csrfmiddlewaretoken"}
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in known]):
            fault = _("There is no such field. The fields are: %(fields)s.")
            raise serializers.ValidationError(
                {unknown[0][:MOST_ECHOED]: [fault % {"fields": ", ".join(self.fields)}]}
            )
        return super().to_internal_value(data)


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
    return whole(about, min_value=1, max_value=MOST_ID, **more)


def command_id(**more: Any) -> serializers.CharField:
    about = "Yours, and new for each command. One that is sent again is done once."
    return text(about, max_length=MAX_COMMAND_ID, trim_whitespace=False, **more)


@extend_schema_field(int)
class IdFilter(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, min_value=1, max_value=MOST_ID, **kwargs)


@extend_schema_field(bool)
class FlagFilter(filters.Filter):  # type: ignore[misc]
    """The stock one takes a value that it cannot read for no filter at all."""

    field_class = forms.TypedChoiceField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        meanings = {
            "true": True,
            "True": True,
            "1": True,
            "false": False,
            "False": False,
            "0": False,
        }
        choices = [(each, each) for each in meanings]
        super().__init__(*args, choices=choices, coerce=meanings.get, empty_value=None, **kwargs)


class _FormatField(filter_fields.ChoiceField):  # type: ignore[misc]
    empty_values = (*filter_fields.ChoiceField.empty_values, "json")


class FormatFilter(filters.ChoiceFilter):  # type: ignore[misc]
    """DRF's clients add `?format=json` from habit, which filters nothing."""

    field_class = _FormatField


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
