"""What keeps a club running: deadlines, backups, the nightly job, checks, logs and monitoring."""
