"""What comes before the start: scheduling, recurring tournaments, reminders and calendar files."""
