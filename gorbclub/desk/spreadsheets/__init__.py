"""Lists in and out: members from a spreadsheet; members, standings and the ledger into one."""
