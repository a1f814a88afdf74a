"""Tournaments played in person: the server seats the rounds, and people enter the results."""
