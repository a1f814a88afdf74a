"""A socket learns its user once, so heartbeats check that the sign-in still holds."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.utils import timezone


def lapsed(sign_ins: Sequence[tuple[Any, str]]) -> set[str]:
    """Of these (user, session key) pairs, the keys ended by sign-out, a ban or a new password."""
    if not sign_ins:
        return set()
    users = get_user_model().objects.filter(pk__in={u.pk for u, _ in sign_ins}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    sessions = Session.objects.filter(pk__in={key for _, key in sign_ins})
    alive = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    return {key for u, key in sign_ins if key not in alive or passwords.get(u.pk) != u.password}
