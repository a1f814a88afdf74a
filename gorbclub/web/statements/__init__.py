"""The ledger with names on it, for members and for organizers."""
