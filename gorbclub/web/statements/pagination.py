"""A page of transfers, at an address that new ones do not shift."""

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
    """If there are any, the transfer that they come after."""
    older: int | None


def page_of(selection: TransferSelection, request: HttpRequest, size: int) -> Page:
    mark = _mark(request)
    ids = selection.ids(mark, size + 1)
    # Less than a page to the top, or nothing at all: the first page is more use.
    if mark.transfer and (len(ids) <= size if mark.forwards else not ids):
        mark = Cursor()
        ids = selection.ids(mark, size + 1)
    shown = ids[:size][::-1] if mark.forwards else ids[:size]
    newer = shown[0] if mark.transfer else None
    return Page(load_transfers(shown), newer, older=shown[-1] if len(ids) > size else None)


def load_transfers(ids: list[int]) -> list[Transfer]:
    """In the order given, with their postings and whose accounts they touch."""
    found = with_owners(Transfer.objects.select_related("posting__audit_entry")).in_bulk(ids)
    return [found[pk] for pk in ids]


def _mark(request: HttpRequest) -> Cursor:
    for name in PARAMETERS:
        if re.fullmatch("[1-9][0-9]{0,17}", asked := request.GET.get(name, "")):
            return Cursor(int(asked), forwards=name == "after")
    return Cursor()
