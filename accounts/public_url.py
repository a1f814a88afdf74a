"""The club's address as somebody on another device must type it."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest

_FILE = "address"


def remember(url: str) -> None:
    """Store the address in a file, so that commands run beside the server know it too."""
    (settings.DATA_DIR / _FILE).write_text(url)


def is_loopback(url: str) -> bool:
    """Whether the URL leads to the club only from the machine that serves it."""
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def shareable(request: HttpRequest | None, path: str) -> str:
    """An absolute URL for another device. The server's own 127.0.0.1 is of no use on a phone."""
    url = request.build_absolute_uri("/").rstrip("/") if request else "http://127.0.0.1:8000"
    file = settings.DATA_DIR / _FILE
    if is_loopback(url) and file.exists():
        url = file.read_text()
    return str(settings.PUBLIC_URL or url) + path


def qr_context(request: HttpRequest, path: str) -> dict[str, Any]:
    """The context for a template that shows a link and its QR code."""
    link = shareable(request, path)
    qr = segno.make(link, micro=False).svg_data_uri(light="white")
    return {"link": link, "qr": qr, "is_loopback": is_loopback(link)}
