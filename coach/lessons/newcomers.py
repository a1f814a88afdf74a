"""Who is offered the first game. A cookie remembers that a device has finished it."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.visitors import player_id_of
from games.models import Seat

COOKIE = "learned"
REMEMBERED_FOR = timedelta(days=365)


def is_newcomer(request: HttpRequest) -> bool:
    """Whether the viewer has neither finished the first game here, nor sat at any table."""
    if COOKIE in request.COOKIES:
        return False
    player_id = player_id_of(request.user, request.session)
    return player_id is None or not Seat.objects.filter(player=player_id).exists()


def stop_offering(response: HttpResponse) -> None:
    is_secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        COOKIE, "1", REMEMBERED_FOR, secure=is_secure, httponly=True, samesite="Lax"
    )
