"""Who is behind a socket, as the site's sign-in middleware tells the consumer.

A sign-in is a session or a personal token, and either is known by a key. A socket learns its user
only once, so each heartbeat checks that the sign-in has not ended.
"""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.utils import timezone

from core.db import writer

_TOKEN_PREFIX = "token:"
RENEWED_AFTER = timedelta(days=2)
"""Later than a page does it, so that a page gets its turn, and renews the cookie too."""


class Viewer(NamedTuple):
    """Who a socket belongs to. A guest has a player but no user, and a visitor has neither."""

    player_id: int | None
    sign_in: str
    """The session's key, or the `token_key` of a personal token."""
    user_id: int | None = None
    password: str = ""
    """The password's hash when the socket opened. A new password ends the sign-in."""


SignInCheck = Callable[[Collection[Viewer]], set[str]]
"""Returns the keys of the sign-ins that have ended. It is `scope["ended_sign_ins"]`."""


def token_key(token_id: int) -> str:
    return f"{_TOKEN_PREFIX}{token_id}"


def is_token(key: str) -> bool:
    return key.startswith(_TOKEN_PREFIX)


def is_older(ends_at: datetime, age: timedelta) -> bool:
    """Whether a session that ends then was last renewed so long ago."""
    return ends_at + age <= _new_end()


def renew(keys: Collection[str]) -> None:
    """Only their end moves, so this neither revives a session nor undoes a change to it."""
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    live.update(expire_date=_new_end())


def _new_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)


def ended_sign_ins(viewers: Collection[Viewer]) -> set[str]:
    """The keys of sign-ins that a sign-out, revoking, a ban or a new password has ended.

    An open socket is a use of its session, so the others are renewed when that is due.
    """
    members = [each for each in viewers if each.user_id]
    if not members:
        return set()
    keys = {each.sign_in for each in members}
    users = get_user_model().objects.filter(pk__in={m.user_id for m in members}, is_active=True)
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
