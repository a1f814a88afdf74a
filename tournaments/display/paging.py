"""Long lists are shown a page at a time, with the viewer's own line always in sight."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from django.core.paginator import Page, Paginator

T = TypeVar("T")


class Excerpt(NamedTuple, Generic[T]):
    items: list[T]
    page: Page[T]


def excerpt(
    items: Sequence[T], size: int, asked: str | None, is_mine: Callable[[T], bool]
) -> Excerpt[T]:
    """The page asked for, with the viewer's item before or after it if it belongs elsewhere."""
    page = Paginator(items, size).get_page(asked)
    first, last = page.start_index() - 1, page.end_index()
    kept = [item for at, item in enumerate(items) if first <= at < last or is_mine(item)]
    return Excerpt(kept, page)


def chosen(asked: str | None, last: int, default: int) -> int:
    """A number from 1 to `last`, out of a query string."""
    return next((number for number in range(1, last + 1) if str(number) == asked), default)
