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
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        found = _live_session(key, timezone.now()) if key.isalnum() else []
        if not found:
            self._session_key = None
        return next(iter(found), None)


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    def get_user(self, user_id: Any) -> Member | None:
        return next((each for each in _member(user_id) if self.user_can_authenticate(each)), None)


@prepared.Query
def _live_session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)


@prepared.Query
def _member(member_id: int) -> QuerySet[Member]:
    return Member.objects.filter(pk=member_id)
