"""Database helpers: the writer and reader threads, bulk statements, locks and SQLite's backend."""
