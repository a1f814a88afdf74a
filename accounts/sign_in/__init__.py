"""Signing in: by password, second factor, session or token."""
