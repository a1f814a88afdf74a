"""Backups of the whole club in one file, which restores into either SQLite or PostgreSQL."""
