"""The session engine and the authentication backend."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from allauth.account import auth_backends
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Member


class SessionStore(db.SessionStore):
    ends_at: datetime | None = None
    """The stored expiry, once the session has been read."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold anything, and PostgreSQL rejects a query with a NUL in it.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        live = Session.objects.filter(pk=self.session_key or "", expire_date__gt=timezone.now())
        for data, ends_at in live.values_list("session_data", "expire_date"):
            self.ends_at = ends_at
            return self.decode(data)
        return super().load()  # it finds nothing either, and drops the key

    @classmethod
    def contents_of(cls, keys: Collection[str]) -> dict[str, dict[str, Any]]:
        """The contents of each of these sessions that has not expired, by key."""
        possible, decode = [key for key in keys if key.isalnum()], cls().decode
        live = Session.objects.filter(pk__in=possible, expire_date__gt=timezone.now())
        return {key: decode(data) for key, data in live.values_list("pk", "session_data")}


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    """Stored sessions hold this class's path, so moving or removing it signs everybody out."""


def members_signed_in(sessions: Mapping[str, Mapping[str, Any]]) -> dict[str, Member]:
    """The member of each valid session, by key. It does what `get_user` does, in one query."""
    claimed = {
        key: int(contents[SESSION_KEY])
        for key, contents in sessions.items()
        if SESSION_KEY in contents
        and contents.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    }
    active = Member.objects.filter(is_active=True).only("password", "player")
    members = active.in_bulk(claimed.values())
    return {
        key: member
        for key, member_id in claimed.items()
        if (member := members.get(member_id))
        and constant_time_compare(
            sessions[key].get(HASH_SESSION_KEY, ""), member.get_session_auth_hash()
        )
    }
