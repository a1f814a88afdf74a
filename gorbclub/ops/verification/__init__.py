"""`gorbclub verify`: every app's check of its own books."""
