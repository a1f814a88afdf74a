"""Events, entries, rounds and standings."""
