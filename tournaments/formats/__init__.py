"""Seating, scoring and prize splits as pure functions. Randomness comes in as an argument."""
