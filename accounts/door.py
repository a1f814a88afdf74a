"""A members-only club: one rule for pages, the API and sockets."""

from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts import tokens
from accounts.middleware import View
from accounts.models import Club
from accounts.visitors import club_of, player_id_of
from realtime import close_codes
from realtime.sign_ins import token_key

# What it takes to sign in, in either language.
_PORCH = ("/accounts/", "/setup/", "/language/", "/strings/")


def members_only(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_shut = club_of(request).members_only and not request.user.is_authenticated
        if not is_shut or request.path_info.startswith(_PORCH):
            return get_response(request)
        if request.path_info.startswith("/api/"):
            refusal = {"code": "members_only", "message": _("This club is for members only.")}
            return JsonResponse(refusal, status=403)
        return redirect_to_login(request.get_full_path())

    return middleware


class SocketDoor:
    """Tells each socket whose it is, by a token or else the cookie, or turns it away."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if who := await database_sync_to_async(self._look_at)(scope):
            await self.inner({**scope, **who}, receive, send)
            return
        await receive()
        is_a_page = b"authorization" not in dict(scope["headers"])
        if is_a_page and settings.SESSION_COOKIE_NAME in scope["cookies"]:
            # A phone that slept through its sign-out. A refused handshake would tell it nothing.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": close_codes.SIGNED_OUT})
        else:
            await send({"type": "websocket.close"})

    @staticmethod
    def _look_at(scope: Any) -> dict[str, Any] | None:
        user, session = scope["user"], scope["session"]
        authorization = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
        if (secret := tokens.offered_in(authorization)) is None:
            key = session.session_key or ""
        elif token := tokens.use(secret):
            user, key = token.member, token_key(token.pk)
        else:
            return None
        if not user.is_authenticated and Club.get().members_only:
            return None
        return {"user": user, "sign_in": key, "player_id": player_id_of(user, session)}
