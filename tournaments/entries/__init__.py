"""Who is in a tournament: joining and leaving, the waiting list, and the bot label."""
