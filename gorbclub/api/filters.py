"""Filters for lists, which refuse a value that they cannot use."""

from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field

from gorbclub.api.fields import MOST_ID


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


def from_or_until(field: str, lookup: str) -> Any:
    """A moment at either end of the calendar could not be turned into UTC."""
    first, last = (datetime(year, 1, 1, tzinfo=UTC) for year in (1970, 9000))
    limits = [MinValueValidator(first), MaxValueValidator(last)]
    return filters.IsoDateTimeFilter(field, lookup, validators=limits)
