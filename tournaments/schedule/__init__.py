"""Before the start: the calendar, weekly series and reminders."""
