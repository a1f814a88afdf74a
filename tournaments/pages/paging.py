"""Long lists are shown a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator

T = TypeVar("T")


def page_of(items: Sequence[T], size: int, asked: str | None) -> Page[T]:
    return Paginator(items, size).get_page(asked)


def chosen(asked: str | None, last: int, default: int) -> int:
    """A number from 1 to `last`, out of a query string."""
    return next((number for number in range(1, last + 1) if str(number) == asked), default)
