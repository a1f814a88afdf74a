"""The club on the organizer's desk. `gorbclub.admin` registers members, with more pages."""

from accounts.admin import audit, club, signup

__all__ = ["audit", "club", "signup"]
