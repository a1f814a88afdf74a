"""The REST API for tournaments, ratings and seasons."""
