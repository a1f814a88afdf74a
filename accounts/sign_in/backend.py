"""The two reads that begin every request and socket, as prepared statements."""

from datetime import datetime
from typing import Any

from allauth.account import auth_backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from realtime import prepared


class SessionStore(db.SessionStore):
    ends_at: datetime | None = None
    """As stored, once the session has been read."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold anything, and PostgreSQL cannot be asked for a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        for row in _live_session(self.session_key or "", timezone.now()):
            self.ends_at = row.expire_date
            return self.decode(row.session_data)
        return super().load()  # which finds nothing either, and drops the key


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    def get_user(self, user_id: Any) -> Member | None:
        return next((each for each in _member(user_id) if self.user_can_authenticate(each)), None)


@prepared.Query
def _live_session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)


@prepared.Query
def _member(member_id: int) -> QuerySet[Member]:
    return Member.objects.filter(pk=member_id)
