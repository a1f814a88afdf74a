"""Sending a file as it is made."""

from collections.abc import AsyncIterator, Iterator
from datetime import tzinfo

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header


def attachment(
    request: HttpRequest, pieces: Iterator[bytes], filename: str, content_type: str
) -> StreamingHttpResponse:
    pieces = _in_zone(pieces, timezone.get_current_timezone())
    return StreamingHttpResponse(
        _one_at_a_time(pieces) if isinstance(request, ASGIRequest) else pieces,
        content_type=content_type,
        headers={
            "Content-Disposition": content_disposition_header(True, filename),
            # GZipMiddleware would pack each piece apart, and some browsers keep only the first.
            "Content-Encoding": "identity",
        },
    )


def _in_zone(pieces: Iterator[bytes], zone: tzinfo) -> Iterator[bytes]:
    """The request's own has lapsed by the time that they are made."""

    def take() -> bytes | None:
        with timezone.override(zone):
            return next(pieces, None)

    while (piece := take()) is not None:
        yield piece


async def _one_at_a_time(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI Django would read a plain iterator whole before sending any of it."""
    take = sync_to_async(lambda: next(pieces, None))
    while (piece := await take()) is not None:
        yield piece
