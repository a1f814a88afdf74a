"""Authentication for WebSockets: at the handshake, and again at each heartbeat."""

from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import parse_cookie
from django.utils import timezone

from accounts.models import Club, Member
from accounts.sign_in import tokens
from accounts.sign_in.backend import SessionStore, members_signed_in
from accounts.sign_in.sessions import is_older, renew
from accounts.visitors import GUEST_KEY
from core.db import writer
from core.db.reader import read_one
from core.sockets import close_codes
from core.sockets.sign_ins import Viewer, is_token, token_key

RENEWED_AFTER = timedelta(days=2)
"""This is longer than the session middleware's, so that a page renews first, with the cookie."""


class SocketAuthMiddleware:
    """Identifies a socket's viewer by a token or else the session cookie, or refuses the socket.

    Channels' own middleware would keep a session and a member in memory for as long as the socket.
    """

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if viewer := await _viewer_of(scope):
            scope = {**scope, "viewer": viewer, "ended_sign_ins": _sign_ins_to_close}
            await self.inner(scope, receive, send)
            return
        await receive()
        if _session_key(scope) and not _header(scope, b"authorization"):
            # The session has ended. A close code can say so, which a refused handshake cannot.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": close_codes.SIGNED_OUT})
        else:
            await send({"type": "websocket.close"})


async def _viewer_of(scope: Any) -> Viewer | None:
    if (secret := tokens.secret_in(_header(scope, b"authorization"))) is None:
        return await read_one(_viewers_by_session, _session_key(scope) or "")
    token = await read_one(tokens.find_all, secret)
    if token and tokens.should_record_use(token):
        writer.submit(partial(tokens.record_use, token))  # the socket need not wait for this
    return _as_viewer(token.member, token_key(token.pk)) if token else None


def _viewers_by_session(keys: Collection[str]) -> dict[str, Viewer | None]:
    sessions = SessionStore.contents_of(keys)
    members = members_signed_in(sessions)
    refuses_visitors = len(members) < len(keys) and Club.get().members_only

    def viewer(key: str) -> Viewer | None:
        if key in members:
            return _as_viewer(members[key], key)
        if refuses_visitors:
            return None
        if key not in sessions or SESSION_KEY in sessions[key]:  # it has ended or is invalid
            return Viewer(None, "")
        return Viewer(sessions[key].get(GUEST_KEY), key)

    return {key: viewer(key) for key in keys}


def ended_sign_ins(viewers: Collection[Viewer]) -> set[str]:
    """The keys of the sign-ins that a sign-out, revocation, suspension or new password has ended.

    An open socket counts as a use of its session, so this also renews the sessions that are due.
    """
    members = [each for each in viewers if each.user_id]
    if not members:
        return set()
    keys = {each.sign_in for each in members}
    users = Member.objects.filter(pk__in={each.user_id for each in members}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    ends = dict(sessions.values_list("pk", "expire_date"))
    if due := [key for key, ends_at in ends.items() if is_older(ends_at, RENEWED_AFTER)]:
        writer.submit(partial(renew, due))
    alive = set(ends)
    if any(map(is_token, keys)):
        alive.update(token_key(pk) for pk in users.values_list("tokens", flat=True) if pk)
    return {
        each.sign_in
        for each in members
        if each.sign_in not in alive or passwords.get(each.user_id or 0) != each.password
    }


def _sign_ins_to_close(viewers: Collection[Viewer]) -> set[str]:
    """A members-only club's visitors count too, since the push that closes them can be lost."""
    visitors = {each.sign_in for each in viewers if not each.user_id}
    barred = visitors if visitors and Club.get().members_only else set()
    return ended_sign_ins(viewers) | barred


def _as_viewer(member: Member, sign_in: str) -> Viewer:
    return Viewer(member.player_id, sign_in, member.pk, member.password)


def _session_key(scope: Any) -> str | None:
    return parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)


def _header(scope: Any, name: bytes) -> str:
    headers: dict[bytes, bytes] = dict(scope["headers"])
    return headers.get(name, b"").decode("latin-1")
