"""Cursor pagination of transfers, so that new transfers do not shift the pages."""

import re
from dataclasses import dataclass

from django.http import HttpRequest

from banks.models import Transfer
from banks.pagination import Cursor, TransferSelection
from gorbclub.web.statements.owners import with_owners

PARAMETERS = ("before", "after")


@dataclass(frozen=True)
class Page:
    transfers: list[Transfer]
    """The newest first."""
    newer: int | None
    """The `?after=` value of the newer page, if there is one."""
    older: int | None
    """The `?before=` value of the older page, if there is one."""


def page_of(selection: TransferSelection, request: HttpRequest, size: int) -> Page:
    cursor = _cursor_of(request)
    ids = selection.ids(cursor, size + 1)
    # Show the first page instead of a short page at the top, or an empty one at the bottom.
    if cursor.transfer and (len(ids) <= size if cursor.forwards else not ids):
        cursor = Cursor()
        ids = selection.ids(cursor, size + 1)
    shown = ids[:size][::-1] if cursor.forwards else ids[:size]
    newer = shown[0] if cursor.transfer else None
    return Page(load_transfers(shown), newer, older=shown[-1] if len(ids) > size else None)


def load_transfers(ids: list[int]) -> list[Transfer]:
    """Load transfers in the order of `ids`, with their postings and their accounts' owners."""
    found = with_owners(Transfer.objects.select_related("posting__audit_entry")).in_bulk(ids)
    return [found[pk] for pk in ids]


def _cursor_of(request: HttpRequest) -> Cursor:
    for name in PARAMETERS:
        if re.fullmatch("[1-9][0-9]{0,17}", value := request.GET.get(name, "")):
            return Cursor(int(value), forwards=name == "after")
    return Cursor()
