"""A list leaving the club, which the audit log records."""

from collections.abc import Iterator

from accounts.models import AuditEntry, Member
from gorbclub.desk.spreadsheets import writing
from gorbclub.desk.spreadsheets.writing import Format, Listing


def export(listing: Listing, kind: Format, by: Member | None, part: str = "") -> Iterator[bytes]:
    """`part` says which of several such lists it is."""
    title = f"{part}: {listing.title}" if part else listing.title
    detail = f"{title} ({'xlsx' if kind is Format.XLSX else 'CSV'})"
    AuditEntry.objects.create(organizer=by, action=AuditEntry.Action.EXPORT, detail=detail[:200])
    return writing.pieces(listing, kind)
