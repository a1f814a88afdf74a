"""Keeps a session alive for as long as it is used."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from accounts.sign_in import attempts, sessions
from accounts.sign_in.backend import SessionStore
from accounts.visitors import GUEST_KEY, member_of

RENEWED_AFTER = timedelta(days=1)
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. The stored session decides when a sign-in ends, since a socket
can renew the session but not the cookie."""


class SlidingSessionMiddleware(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        session = request.session
        assert isinstance(session, SessionStore)
        is_saved = settings.SESSION_COOKIE_NAME in response.cookies
        if not (session.session_key and (is_saved or _renew(session))):
            return response
        response.set_cookie(
            settings.SESSION_COOKIE_NAME,
            session.session_key,
            COOKIE_SECONDS,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        patch_vary_headers(response, ["Cookie"])
        if BACKEND_SESSION_KEY in session and (member := member_of(request)):
            attempts.remember_device(response, member)
        return response


def _renew(session: SessionStore) -> bool:
    is_due = session.ends_at and sessions.is_older(session.ends_at, RENEWED_AFTER)
    if is_due and (BACKEND_SESSION_KEY in session or GUEST_KEY in session):
        with suppress(OperationalError):  # a full disk must not keep a page from being read
            sessions.renew([session.session_key or ""])
            return True
    return False
