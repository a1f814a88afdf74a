"""A socket learns its user once, so heartbeats check that the sign-in still holds.

A sign-in is a session or a personal token, and either is known by a key.
"""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.utils import timezone

_TOKEN = "token:"


def token_key(token_id: int) -> str:
    return f"{_TOKEN}{token_id}"


def is_token(key: str) -> bool:
    return key.startswith(_TOKEN)


def lapsed(sign_ins: Sequence[tuple[Any, str]]) -> set[str]:
    """Of these (user, key) pairs, the keys ended by sign-out, revoking, a ban or a new password."""
    if not sign_ins:
        return set()
    keys = {key for _, key in sign_ins}
    users = get_user_model().objects.filter(pk__in={u.pk for u, _ in sign_ins}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    alive = set(sessions.values_list("pk", flat=True))
    if any(map(is_token, keys)):
        alive.update(token_key(pk) for pk in users.values_list("tokens", flat=True) if pk)
    return {key for u, key in sign_ins if key not in alive or passwords.get(u.pk) != u.password}
