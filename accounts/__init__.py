"""Members and players, roles, the club's settings and the audit log."""
