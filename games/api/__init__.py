"""The REST API for tables and hands."""
