from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from accounts import tokens
from accounts.models import Member
from realtime.consumer import close_sockets


def end_all(member: Member) -> None:
    """End every session and token. Django keeps no index by user, so this reads every session."""
    theirs = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(member.pk)
    ]
    Session.objects.filter(pk__in=theirs).delete()
    end_tokens_and_sockets(member)


def end_tokens_and_sockets(member: Member) -> None:
    """All that is left to do after a change of password, which no session outlives."""
    tokens.revoke_all(member)
    close_sockets(member.pk)
