"""Who is behind a socket, as the site's sign-in middleware tells the consumer.

A sign-in is a session or a personal token, and either is known by a key. A socket learns its user
only once, so each heartbeat checks that the sign-in has not ended.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

_TOKEN_PREFIX = "token:"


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
