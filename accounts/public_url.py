"""The club's address as somebody on another device must type it."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest

_FILE = "address"


def remember(url: str) -> None:
    """Kept in a file, so that commands run beside the server know it too."""
    (settings.DATA_DIR / _FILE).write_text(url)


def is_loopback(url: str) -> bool:
    """Whether it leads to the club only from the machine that serves it."""
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def shareable(request: HttpRequest | None, path: str) -> str:
    """Whoever sits at the server itself sees 127.0.0.1, which is of no use on a phone."""
    url = request.build_absolute_uri("/").rstrip("/") if request else "http://127.0.0.1:8000"
    file = settings.DATA_DIR / _FILE
    if is_loopback(url) and file.exists():
        url = file.read_text()
    return str(settings.PUBLIC_URL or url) + path


def qr_context(request: HttpRequest, path: str) -> dict[str, Any]:
    """What `admin/door/qr.html` needs to hand a link across to another phone."""
    link = shareable(request, path)
    qr = segno.make(link, micro=False).svg_data_uri(light="white")
    return {"link": link, "qr": qr, "is_loopback": is_loopback(link)}
