"""Ratings: keeping them up to date, and showing them. The sums are in `formats.rating`."""
