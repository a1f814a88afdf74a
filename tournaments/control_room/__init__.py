"""The control room: what an organizer sees of a running event, and what she can do to it."""
