"""The app's admin pages. `gorbclub.admin` registers the members' admin, after extending it."""

from accounts.admin import audit, club, signup

__all__ = ["audit", "club", "signup"]
