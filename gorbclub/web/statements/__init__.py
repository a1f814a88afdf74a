"""Pages of the ledger with the accounts' owners named, for members and for organizers."""
