"""Members and players, signing up and in, notices and emails, club settings and the audit log."""
