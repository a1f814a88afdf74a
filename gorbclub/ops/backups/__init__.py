"""The whole club in one file, and back again, on either database."""
