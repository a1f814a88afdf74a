"""The control room: what an organizer sees of a running tournament, and their actions on it."""
