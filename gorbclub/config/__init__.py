"""Helpers for `settings.py`. They run before Django is set up, so they import no app."""
