"""A member's own data: a copy of it, and closing the account. Both draw on every app."""
