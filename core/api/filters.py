"""Filters for lists. Each rejects a value that it cannot use."""

from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django_filters import rest_framework as filters
from django_filters.fields import IsoDateTimeField
from drf_spectacular.utils import extend_schema_field

from core.api.fields import MAX_ID


@extend_schema_field(int)
class IdFilter(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, min_value=1, max_value=MAX_ID, **kwargs)


@extend_schema_field(bool)
class BooleanFilter(filters.Filter):  # type: ignore[misc]
    """django-filter's own `BooleanFilter` silently ignores a value that it cannot read."""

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


class BoundedDateTimeField(IsoDateTimeField):  # type: ignore[misc]
    # Converting to UTC would overflow in the first or last year that Python supports.
    default_validators = [
        MinValueValidator(datetime(1970, 1, 1, tzinfo=UTC)),
        MaxValueValidator(datetime(9000, 1, 1, tzinfo=UTC)),
    ]

    def clean(self, value: Any) -> datetime | None:
        """Convert to UTC, since PostgreSQL refuses an offset of 16 hours or more."""
        moment: datetime | None = super().clean(value)
        return moment.astimezone(UTC) if moment else None


class DateTimeFilter(filters.IsoDateTimeFilter):  # type: ignore[misc]
    field_class = BoundedDateTimeField
