"""Django's SQLite backend, with our own checkpoints and a check that its files are still there."""
