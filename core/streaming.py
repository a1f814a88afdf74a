"""Downloads that are sent while they are still being generated."""

from collections.abc import AsyncIterator, Iterator
from datetime import tzinfo

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header


def attachment(
    request: HttpRequest, chunks: Iterator[bytes], filename: str, content_type: str
) -> StreamingHttpResponse:
    """A response that streams `chunks` as a file, under either WSGI or ASGI."""
    chunks = _in_time_zone(chunks, timezone.get_current_timezone())
    return StreamingHttpResponse(
        _as_async(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type=content_type,
        headers={
            "Content-Disposition": content_disposition_header(True, filename),
            # GZipMiddleware would compress each chunk separately, and some browsers keep only the
            # first.
            "Content-Encoding": "identity",
        },
    )


def _in_time_zone(chunks: Iterator[bytes], zone: tzinfo) -> Iterator[bytes]:
    """The chunks are generated after the view returns, when its time zone is no longer active."""

    def next_chunk() -> bytes | None:
        with timezone.override(zone):
            return next(chunks, None)

    while (chunk := next_chunk()) is not None:
        yield chunk


async def _as_async(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI Django would read a plain iterator whole before sending any of it."""
    next_chunk = sync_to_async(lambda: next(chunks, None))
    while (chunk := await next_chunk()) is not None:
        yield chunk
