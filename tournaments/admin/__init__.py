"""Tournaments on the organizer's desk."""

from tournaments.admin import kept_apart, series, tournaments

__all__ = ["kept_apart", "series", "tournaments"]
