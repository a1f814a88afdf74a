"""The admin's downloads."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest
from django.core.handlers.asgi import ASGIRequest
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import content_disposition_header

from accounts.visitors import MemberRequest
from banks.models import Transfer
from gorbclub.admin import TransferList
from gorbclub.lists import exporting, listings
from gorbclub.lists.writing import Format, Listing
from tournaments.models import Tournament

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def members(request: MemberRequest, kind: str) -> StreamingHttpResponse:
    return _download(request, listings.members(), Format(kind), "members")


def standings(request: MemberRequest, pk: str, kind: str) -> StreamingHttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    listing = listings.standings(tournament)
    return _download(request, listing, Format(kind), f"standings-{pk}", tournament.name)


def ledger(request: MemberRequest, kind: str) -> StreamingHttpResponse:
    """What the ledger's page lists for the same query, so it hides what that hides."""
    try:
        page = admin.site.get_model_admin(Transfer).get_changelist_instance(request)
    except IncorrectLookupParameters as error:
        raise BadRequest from error
    assert isinstance(page, TransferList)
    return _download(request, listings.ledger(page.selection), Format(kind), "ledger")


def _download(
    request: MemberRequest, listing: Listing, kind: Format, name: str, part: str = ""
) -> StreamingHttpResponse:
    pieces = exporting.export(listing, kind, request.user, part)
    extension, mime = ("xlsx", _XLSX) if kind is Format.XLSX else ("csv", "text/csv; charset=utf-8")
    filename = f"{name}-{timezone.localdate()}.{extension}"
    return StreamingHttpResponse(
        _one_at_a_time(pieces) if isinstance(request, ASGIRequest) else pieces,
        content_type=mime,
        headers={
            "Content-Disposition": content_disposition_header(True, filename),
            # GZipMiddleware would pack each piece apart, and some browsers keep only the first.
            "Content-Encoding": "identity",
        },
    )


async def _one_at_a_time(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI Django would read a plain iterator whole before sending any of it."""
    take = sync_to_async(lambda: next(pieces, None))
    while (piece := await take()) is not None:
        yield piece
