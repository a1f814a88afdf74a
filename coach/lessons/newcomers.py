"""A cookie remembers that a device has finished the first game, which stores nothing else."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "learned"
REMEMBERED_FOR = timedelta(days=365)


def has_finished(request: HttpRequest) -> bool:
    return COOKIE in request.COOKIES


def stop_offering(response: HttpResponse) -> None:
    is_secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        COOKIE, "1", REMEMBERED_FOR, secure=is_secure, httponly=True, samesite="Lax"
    )
