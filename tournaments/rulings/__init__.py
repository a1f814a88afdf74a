"""Rulings, what they change, and players' calls for the organizer."""
