"""Keeps other sites from opening a socket with a member's cookies."""

from collections.abc import Iterable

from django.conf import settings


def is_same_origin(raw_headers: Iterable[tuple[bytes, bytes]]) -> bool:
    """Compare Origin with Host.

    Channels' validator compares it with ALLOWED_HOSTS, which lets in every origin at a club that
    answers on any address. A request with no Origin comes from a program, not from a page.
    """
    headers = {name: value.decode("latin-1").lower() for name, value in raw_headers}
    origin, host = headers.get(b"origin"), headers.get(b"host")
    return origin in (None, f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
