"""The admin's downloads."""

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.visitors import MemberRequest
from banks.models import Transfer
from core import streaming
from gorbclub.desk.spreadsheets import exporting, listings
from gorbclub.desk.spreadsheets.writing import Format, Listing
from gorbclub.web.statements.admin import TransferList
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
    return streaming.attachment(request, pieces, filename, mime)
