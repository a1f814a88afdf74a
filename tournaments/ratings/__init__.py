"""Keeps ratings up to date, and shows them. The calculation is in `formats.rating`."""
