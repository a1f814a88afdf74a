"""Becoming a member: by signing up, applying or invitation, or by setting up the club."""
