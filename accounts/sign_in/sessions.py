from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from accounts.models import Member
from accounts.sign_in import tokens
from core.sockets.consumer import close_sockets


def of(member: Member) -> dict[str, dict[str, Any]]:
    """Their sessions' contents, by key. Django keeps no index by user, so this reads them all."""
    decode = SessionStore().decode
    stored = Session.objects.values_list("pk", "session_data").iterator()
    every = ((key, decode(data)) for key, data in stored)
    return {key: contents for key, contents in every if contents.get(SESSION_KEY) == str(member.pk)}


def end_all(member: Member) -> None:
    """End every session and token."""
    Session.objects.filter(pk__in=of(member)).delete()
    end_tokens_and_sockets(member)


def end_tokens_and_sockets(member: Member) -> None:
    """All that is left to do after a change of password, which no session outlives."""
    tokens.revoke_all(member)
    close_sockets(member.pk)
