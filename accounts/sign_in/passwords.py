from django.contrib.auth import password_validation

from accounts import tokens
from accounts.models import Member


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django tells its validators of every new password, and not of a mere rehashing."""

    def password_changed(self, password: str, user: Member) -> None:
        """Whoever knew the old one could have made tokens."""
        tokens.revoke_all(user)
