"""Seasons: their leaderboards, and closing them. The scoring is in `formats.season`."""
