from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator


class RoleBoundTokens(PasswordResetTokenGenerator):
    """A link that an organizer made for a member dies if that member becomes an organizer."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.role}"
