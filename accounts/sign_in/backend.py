"""The session engine and the authentication backend."""

from datetime import datetime
from typing import Any

from allauth.account import auth_backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone


class SessionStore(db.SessionStore):
    ends_at: datetime | None = None
    """As stored, once the session has been read."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold anything, and PostgreSQL cannot be asked for a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        live = Session.objects.filter(pk=self.session_key or "", expire_date__gt=timezone.now())
        for data, ends_at in live.values_list("session_data", "expire_date"):
            self.ends_at = ends_at
            return self.decode(data)
        return super().load()  # which finds nothing either, and drops the key


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    """Nothing but a name. Stored sessions hold it, so another would sign everybody out."""
