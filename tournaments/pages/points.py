"""Formats points in the active language."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from django.template.defaultfilters import floatformat
from django.utils import translation


def points(value: Fraction | Decimal, decimals: int = 2) -> str:
    return _written(float(value), decimals, translation.get_language())


@lru_cache(maxsize=4096)
def _written(value: float, decimals: int, _language: str) -> str:
    return floatformat(value, decimals).replace("-", "−")


def signed_points(value: Fraction | Decimal) -> str:
    return f"+{points(value)}" if value > 0 else points(value)
