"""Code that every app shares: errors, limits, database threads, sockets, and base classes."""
