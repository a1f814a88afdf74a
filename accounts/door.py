"""A members-only club: one rule for pages, the API and sockets."""

from typing import Any

from channels.db import database_sync_to_async
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts.middleware import View
from accounts.models import Club
from accounts.visitors import club_of, player_id_of

# What it takes to sign in, in either language.
_PORCH = ("/accounts/", "/setup/", "/language/", "/strings/")


def members_only(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_shut = club_of(request).members_only and not request.user.is_authenticated
        if not is_shut or request.path.startswith(_PORCH):
            return get_response(request)
        if request.path.startswith("/api/"):
            refusal = {"code": "members_only", "message": _("This club is for members only.")}
            return JsonResponse(refusal, status=403)
        return redirect_to_login(request.get_full_path())

    return middleware


class SocketDoor:
    """Turns visitors away from a members-only club, and tells each socket whose player it is."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        is_admitted, player_id = await database_sync_to_async(self._look_at)(scope)
        if is_admitted:
            await self.inner({**scope, "player_id": player_id}, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})

    @staticmethod
    def _look_at(scope: Any) -> tuple[bool, int | None]:
        is_admitted = scope["user"].is_authenticated or not Club.get().members_only
        return is_admitted, player_id_of(scope["user"], scope["session"])
