"""A members-only club: one rule for pages, the API and sockets."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse, parse_cookie
from django.utils.translation import gettext as _

from accounts.middleware import GetResponse
from accounts.models import Club, Member
from accounts.sign_in import tokens
from accounts.sign_in.backend import SessionStore, members_signed_in
from accounts.visitors import GUEST_KEY, club_of
from core.db import writer
from core.db.reader import read_one
from core.errors import Refusal
from core.sockets import close_codes, sign_ins
from core.sockets.sign_ins import Viewer, token_key

# What it takes to sign in, in either language.
_OPEN_PATHS = ("/accounts/", "/setup/", "/language/", "/strings/")
_CHALLENGE = {"WWW-Authenticate": "Bearer"}


def members_only_middleware(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_shut = club_of(request).members_only and not request.user.is_authenticated
        if not is_shut or request.path_info.startswith(_OPEN_PATHS):
            return get_response(request)
        if request.path_info.startswith("/api/"):
            refusal = Refusal("members_only", _("This club is for members only."))
            return JsonResponse(refusal.as_json(), status=401, headers=_CHALLENGE)
        return redirect_to_login(request.get_full_path())

    return middleware


class SocketAuthMiddleware:
    """Tells each socket whose it is, by a token or else the cookie, or turns it away.

    Channels' own middleware would keep a session and a member in memory for as long as the socket.
    """

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if viewer := await _viewer_of(scope):
            await self.inner({**scope, "viewer": viewer, "ended_sign_ins": _lapsed}, receive, send)
            return
        await receive()
        if _session_key(scope) and not _header(scope, b"authorization"):
            # A phone that slept through its sign-out. A refused handshake would tell it nothing.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": close_codes.SIGNED_OUT})
        else:
            await send({"type": "websocket.close"})


async def _viewer_of(scope: Any) -> Viewer | None:
    if (secret := tokens.secret_in(_header(scope, b"authorization"))) is None:
        return await read_one(_viewers_by_session, _session_key(scope) or "")
    token = await read_one(tokens.find_all, secret)
    if token and tokens.should_record_use(token):
        writer.submit(partial(tokens.record_use, token))  # which the socket need not wait for
    return _as_viewer(token.member, token_key(token.pk)) if token else None


def _viewers_by_session(keys: Collection[str]) -> dict[str, Viewer | None]:
    sessions = SessionStore.contents_of(keys)
    members = members_signed_in(sessions)
    is_shut = len(members) < len(keys) and Club.get().members_only

    def viewer(key: str) -> Viewer | None:
        if key in members:
            return _as_viewer(members[key], key)
        if is_shut:
            return None
        if key not in sessions or SESSION_KEY in sessions[key]:  # ended, or no longer good
            return Viewer(None, "")
        return Viewer(sessions[key].get(GUEST_KEY), key)

    return {key: viewer(key) for key in keys}


def _lapsed(viewers: Collection[Viewer]) -> set[str]:
    """Visitors too, once the club is shut: the push that closes their sockets can be lost."""
    visitors = {each.sign_in for each in viewers if not each.user_id}
    shut_out = visitors if visitors and Club.get().members_only else set()
    return sign_ins.ended_sign_ins(viewers) | shut_out


def _as_viewer(member: Member, sign_in: str) -> Viewer:
    return Viewer(member.player_id, sign_in, member.pk, member.password)


def _session_key(scope: Any) -> str | None:
    return parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)


def _header(scope: Any, name: bytes) -> str:
    headers: dict[bytes, bytes] = dict(scope["headers"])
    return headers.get(name, b"").decode("latin-1")
