from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator


class RoleBoundTokenGenerator(PasswordResetTokenGenerator):
    """A password link dies when its member's role changes, or their `link_salt`."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.role}{user.link_salt}"
